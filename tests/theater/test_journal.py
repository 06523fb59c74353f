import pytest

from campaigns.web.prose import as_html, plain, quoted
from tests.visitor import Visitor, filled, text
from theater.models import JournalEntry

PAGES = ("journal", "chronicle", "recap", "history", "history-text")


def write(war, visitor, words, **fields):
    response = visitor.submit(war.url("journal-new"), text=words, **fields)
    return JournalEntry.objects.filter(text=words).first() or text(response)


def found_on(war, visitor, words):
    return [page for page in PAGES if words in visitor.get(war.url(page)).text]


def test_an_entry_joins_the_chronicle_the_recap_and_the_history(war, player, opponent):
    write(war, player, "We **burned** the bridge.")
    for reader in (war.gm, player, opponent):
        assert found_on(war, reader, "the bridge") == list(PAGES)
        assert "We <strong>burned</strong> the bridge." in reader.get(war.url("chronicle")).text
    assert "Anna wrote in the journal." in opponent.read(war.url("chronicle"))
    assert "- *Anna:* We burned the bridge." in war.gm.get(war.url("recap")).text


def test_who_reads_what(war, player, opponent):
    ally = war.join("Bram", "Archers")
    ours = write(war, player, "Sideways", readers=war.faction("Crown").key)
    mine = write(war, player, "Inwardly", readers="private")
    write(war, war.gm, "Backstage", readers="private")
    readers = {"author": player, "ally": ally, "enemy": opponent}
    assert {
        words: [who for who, reader in readers.items() if found_on(war, reader, words)]
        for words in ("Sideways", "Inwardly", "Backstage")
    } == {"Sideways": ["author", "ally"], "Inwardly": ["author"], "Backstage": []}
    assert "wrote in the journal" not in opponent.read(war.url("chronicle"))
    assert found_on(war, war.gm, "Inwardly") == ["journal", "chronicle"]
    assert "Inwardly" in war.gm.read(war.url("history") + "?for=gm")
    for_the_crown = war.gm.read(war.url("history") + f"?for={war.faction('Crown').key}")
    assert ("Sideways" in for_the_crown, "Inwardly" in for_the_crown) == (True, False)
    asked = [(ally, ours), (ally, mine), (opponent, ours)]
    assert [who.post(war.url("journal-remove", entry)).status_code for who, entry in asked] == [403, 404, 404]


def test_a_lone_players_private_entry_is_not_the_tables(war, player):
    write(war, player, "Inwardly", readers="private")
    assert "Inwardly" not in war.gm.read(war.url("recap") + "?for=table")


def test_a_player_cannot_write_to_the_other_side(war, player):
    assert "not one of the available choices" in write(war, player, "Hello", readers=war.faction("Horde").key)


def test_it_can_be_dated_back_but_not_ahead(war):
    war.advance(9)
    assert write(war, war.gm, "Earlier", week=1, day=3).day == 2
    refused = write(war, war.gm, "Tomorrow’s news", week=2, day=4)
    assert ("That day has not come yet" in refused, "Tomorrow’s news" in refused) == (True, True)


def test_a_form_sent_twice_writes_once(war, player):
    form = filled(player.get(war.url("journal-new")), {"text": "Once"})
    for _again in range(2):
        player.post(war.url("journal-new"), form)
    assert (JournalEntry.objects.count(), war.gm.read(war.url("chronicle")).count("wrote in the journal")) == (1, 1)


def test_it_is_edited_removed_and_put_back(war, player, opponent):
    entry = write(war, player, "Firstly")
    player.submit(war.url("journal-edit", entry), text="Secondly")
    removed = war.gm.post(war.url("journal-remove", entry), follow=True)
    assert found_on(war, opponent, "Secondly") == []
    assert war.url("journal-restore", entry) in removed.text
    player.post(war.url("journal-restore", entry))
    assert (found_on(war, opponent, "Secondly"), found_on(war, opponent, "Firstly")) == (list(PAGES), [])


def test_an_edit_that_meets_a_removal_loses_nothing(war, player):
    entry = write(war, player, "Firstly")
    form = filled(player.get(war.url("journal-edit", entry)), {"text": "Secondly"})
    war.gm.post(war.url("journal-remove", entry))
    refused = player.post(war.url("journal-edit", entry), form)
    player.post(war.url("journal-edit", entry), filled(refused, {"text": "Secondly"}))
    assert (refused.status_code, found_on(war, player, "Secondly")) == (409, list(PAGES))


def test_it_never_stands_in_the_way_of_an_undo(war, player):
    war.advance(3)
    passed = war.campaign.chronicleentry_set.first()
    write(war, player, "Meanwhile")
    assert "Undone." in text(war.undo(passed))
    assert found_on(war, player, "Meanwhile") == ["journal", "chronicle", "history", "history-text"]


def test_the_limit_counts_a_line_break_once(war):
    assert "at most 10000 characters" in write(war, war.gm, "a" * 10_001)
    war.gm.submit(war.url("journal-new"), text="a\r\n" * 5000)
    assert len(JournalEntry.objects.get().text) == 9999


def test_an_entry_outlives_its_author(war, player):
    write(war, player, "Farewell")
    war.gm.post(war.url("member-remove", war.member("Anna")))
    assert "Anna Farewell" in war.gm.read(war.url("journal"))
    assert Visitor().get(war.url("journal")).status_code == 302


@pytest.mark.parametrize(
    "written",
    [
        "<script>alert(1)</script> <img src=x onerror=y>",
        "[a](javascript:alert(1)) [b](JaVaScRiPt:x) <javascript:x>",
        "![a](https://example.org/pixel.png)",
        "# Title\n\n```\nnever closed",
    ],
)
def test_markdown_is_safe(written):
    for page in (as_html(written), as_html(quoted(written) + "\n\nAfter", has_headings=True)):
        assert [each for each in ("<script", "<img", 'href="j', "<h1") if each in page.lower()] == []
    assert as_html(quoted(written) + "\n\nAfter").endswith("</blockquote>\n<p>After</p>\n")
    assert not {"<", "!["} & {quoted(written)[start : start + size] for start in range(80) for size in (1, 2)}


def test_a_text_on_one_line():
    written = "# The bridge\n\nIt *burned* all [night](https://example.org).\n\n- oil\n- pitch"
    assert plain(written) == "The bridge / It burned all night. oil / pitch"
