from armies.formats import sources
from rulesets.core.text import ENGLISH
from rulesets.kingdom.catalogue.stock import STOCK


def read(source, name="", mapping=None):
    return sources.read(source.encode() if isinstance(source, str) else source, name, STOCK, mapping)


def stated(source, name=""):
    return [army.stated for army in read(source, name).armies]


def warnings(source, name=""):
    return [ENGLISH.translate(remark.text) for remark in read(source, name).every_remark]


def questions(source, name=""):
    return {remark.asks: ENGLISH.translate(remark.place) for remark in read(source, name).every_remark if remark.asks}
