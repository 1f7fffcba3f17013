"""The GM's own formatting, and what each venue is sent."""

import re

import pytest

from board.report.post.blocks import Bullets, Heading, Link, Paragraph, Post, paragraphs
from board.report.post.dialects import DIALECTS
from board.report.post.formatting import without_formatting
from board.report.post.markup import write

URL = "https://example.org/a_b_(c)"
STORIES = [
    f"[B]Dusk [i]falls[/i][/b]. [link=Map]{URL}[/link] [spoiler] Bo lied[/spoiler]",
    f"[b]Dusk [i]falls[/i][/b]. [url={URL}]Map[/url]  [spoiler=Psst]Bo lied[/spoiler]",
    f"**Dusk *falls***. [Map]({URL}) ||Bo lied||",
    f"**Dusk __falls__**. [Map]({URL}) ||Bo lied||",
]


def text(blocks, markup):
    return " ".join(write(Post(blocks), markup)[0].text.split())


@pytest.mark.parametrize("story", STORIES)
@pytest.mark.parametrize(
    ("markup", "written"),
    [
        ("forum", f'[b]Dusk [i]falls[/i][/b]. [link="Map"]{URL}[/link] [spoiler]Bo lied[/spoiler]'),
        ("bbcode", f"[b]Dusk [i]falls[/i][/b]. [url={URL}]Map[/url] [spoiler]Bo lied[/spoiler]"),
        ("markdown", f"**Dusk *falls***. [Map](<{URL}>) ||Bo lied||"),
        ("telegram", f"**Dusk __falls__**. Map ( {URL} ) ||Bo lied||"),
        ("text", f"Dusk falls. Map ( {URL} ) Bo lied"),
    ],
)
def test_the_gms_formatting_is_written_in_the_venues_own_markup(story, markup, written):
    assert text(paragraphs(story), markup) == written


def test_what_is_not_formatting_stays_text():
    story = "2*3*4, a_b_c, * * *, [/private] [b]open [url=javascript:x]y[/url]"
    assert text(paragraphs(story), "forum") == story.translate(str.maketrans("[]", "⟦⟧"))
    assert text([Paragraph("**Bo**")], "forum") == "**Bo**"


def test_a_spoiler_over_several_lines_hides_each_and_stays_off_the_stream():
    story = "Look: [spoiler]one\n\n**two**[/spoiler] https://a.bc/d."
    assert text(paragraphs(story), "markdown") == "Look: ||one|| ||**two**|| <https://a.bc/d>."
    assert without_formatting(story) == "Look: …\n… https://a.bc/d."


def test_telegram_gets_no_backslash_and_no_markup_from_a_name():
    written = text([Bullets(["**a** __b__ ||c|| ~~d~~ `e` @all #1 - [f]"])], "telegram")
    assert not re.search(r"\\|\*\*|__|\|\||~~|`|@all", written)


@pytest.mark.parametrize("markup", ["markdown", "telegram"])
def test_a_long_story_is_split_between_words_and_a_link_is_never_split(markup):
    url = "https://example.org/#" + "A" * 1480
    blocks = [*paragraphs("||" + "word " * 1500 + "||"), Heading("*" * 300), Link("Plan", url)]
    texts = [part.text for part in write(Post(blocks), markup)]
    assert all(len(text) <= DIALECTS[markup].message_limit for text in texts)
    assert sum(text.count("word") for text in texts) == 1500
    assert all(line.count("||") == 2 for t in texts for line in t.splitlines() if "word" in line)
    assert url in texts[-1]


@pytest.mark.parametrize("markup", DIALECTS)
def test_only_the_forum_gets_private_text_with_the_public(markup):
    parts = write(Post([Paragraph("open")], {"Ada": [Paragraph("secret")]}), markup)
    assert ("secret" in parts[0].text) == (markup == "forum")
