"""A first start, with no data. `.ci/installs.py` points it at an installed copy, with --installed."""

import re
import zlib
from http.client import HTTPConnection

from tests.remote import RemoteGM
from tests.site import ROOT, Site, wait_for
from tests.visitor import filled, text


def test_it_serves_a_battle_with_styles_and_french(tmp_path, request):
    with Site(tmp_path) as site:
        site.program = [installed] if (installed := request.config.getoption("--installed")) else site.program
        (tmp_path / "data").mkdir()
        site.serve()
        gm = RemoteGM(site)
        battle = gm.submit(site.address, f"{site.address}/demo/").url
        gm.submit(battle, f"{battle}start/", seen_version=1)
        board = gm.open(battle)
        version = re.search(r'"seen_version": "(\d+)"', board.text)[1]
        gm.open(f"{battle}play-out/", filled(board, {"next": "/"}) | {"seen_version": version})
        gm.open(f"{site.address}/language/", filled(board, {"next": "/"}) | {"language": "fr"})
        wait_for(lambda: re.search("Victoire|Personne ne", text(gm.open(battle))), "the battle’s end, in French")
        (link := HTTPConnection("127.0.0.1", site.port)).request(
            "GET", "/static/css/base.css", headers={"Accept-Encoding": "gzip"}
        )
        # Like a browser, this reads only the first member of a gzip stream.
        assert (
            zlib.decompressobj(wbits=31).decompress(link.getresponse().read())
            == (ROOT / "static/css/base.css").read_bytes()
        )
        campaign = battle.split("battles/")[0]
        assert "Ogre" in text(gm.open(f"{campaign}bestiary/?q=ogre"))
        assert "<symbol" in gm.open(f"{site.address}/static/icons.svg").text
        assert "Guide du MJ" in text(gm.open(f"{site.address}/manual/guide.fr/"))
        assert "import" in gm.open(f"{site.address}/static/js/main.js").text
