from armies.exchange import sources
from rulesets.kingdom.stock import STOCK
from rulesets.words import ENGLISH


def read(source, name="", mapping=None):
    return sources.read(source.encode() if isinstance(source, str) else source, name, STOCK, mapping)


def stated(source, name=""):
    return [army.stated for army in read(source, name).armies]


def warnings(source, name=""):
    return [ENGLISH.say(remark.text) for remark in read(source, name).every_remark]


def questions(source, name=""):
    return {remark.asks: ENGLISH.say(remark.place) for remark in read(source, name).every_remark if remark.asks}
