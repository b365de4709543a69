"""The tokeniser, the sentence splitter, and the passages that they are run on."""

import re
import textwrap
import unicodedata
from itertools import pairwise
from unittest.mock import patch

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ruleit.analysis import passages
from ruleit.analysis.sentences import ends_paragraph, sentence_starts
from ruleit.analysis.tokeniser import mark_missing_apostrophes, tokens_of, words_of

PIECES = [*"it|It|its a|it’s|bit|Mr.|U.S.|fog| | | |. |?|…|\n|\r\n|\xa0|\x1c|**|😀|# |<b>|\x1b[1m|é|,|-|'".split("|")]  # noqa: SIM905
MESSY = st.lists(st.sampled_from(PIECES) | st.characters(), max_size=40).map("".join)
CLEAN = (
    "It's difficult to say why Zoë left. \"It isn't the fog,\" said Dr. Hale, and it seemed true.\n\n"
    "Is it a well-made clock? We wound it. Now it's a little fast."
)
SAVED = {
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "CR": lambda text: text.replace("\n", "\r"),
    "curly quotes": lambda text: text.replace('"It', "“It").replace('"', "”").replace("'", "’"),
    "apostrophes read as Latin-1": lambda text: text.replace("'", "\x92"),
    "its": lambda text: text.replace("t's", "ts"),
    "hard wraps": lambda text: "\n".join(textwrap.fill(line, 20) for line in text.split("\n")),
    "non-breaking": lambda text: text.replace(" ", "\xa0").replace("-", "\u2011"),
    "invisible": lambda text: text.replace(" it", " \u200bit").replace("diffi", "dif\xadfi"),
    "capitals": str.upper,
    "decomposed": lambda text: unicodedata.normalize("NFD", text),
    "ligatures": lambda text: text.replace("ffi", "ﬃ"),
    "emoji": lambda text: text.replace("left.", "left.😀").replace("fog", "fog 👩‍💻"),
    "Markdown": lambda text: re.sub(r"\b(It|it|true\.)", r"**\1**", text).replace("fog", "_fog_"),
    "HTML": lambda text: re.sub(r"\b(It|it|left\.)", r"<em>\1</em>", text),
    "colour codes": lambda text: re.sub(r"\b(It|it|left\.)", "\x1b[1;31m\\1\x1b[0m", text),
}


def occurrences(*pieces):
    return [each for passage in passages.text_passages(None, pieces) for each in passage.occurrences(frozenset({"it"}))]


def sentences(text):
    return [text[start:end].strip() for start, end in pairwise(sentence_starts(text))]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("It's late, isn't it?!", "It 's late , is n't it ?!"),
        ("We cannot, and shouldn’t’ve.", "We can not , and should n't 've ."),
        ("Mr. Li paid 1,200.50 at 9:30 p.m.", "Mr. Li paid 1,200.50 at 9:30 p.m."),
        ("See www.example.org/it or it@example.org.", "See www.example.org/it or it@example.org ."),
        ("“Well—it…”", '" Well -- it ... "'),
        ("Its raining on its roof.", "It 's raining on its roof ."),
        ("It did its best to show its in vivo effect.", "It did its best to show its in vivo effect ."),
        ("its hard to tell its hard drive", "it 's hard to tell its hard drive"),
        ("It fits a box.", "It fits a box ."),
    ],
)
def test_tokens(text, words):
    assert words_of(mark_missing_apostrophes(text)) == words.split()


@pytest.mark.parametrize(
    "expected",
    [
        ["It rained. ", "we left! ", "Did it? ", "No stop"],
        ["Dr. J. Hale, e.g. in Fig. 2, paid 1.5 million."],
        ['"Is it?" she asked. ', '"It is." ', "We sat... and sat... ", "Then it came."],
        ["We left the U.S. ", "It was a U.S. Navy ship."],
        ["A line\nwraps\r\nhere\n \n", "A paragraph"],
        ["# Title\n", "It has:\n", "- one\n", "- two"],
        ["We like C# and\nit likes us."],
    ],
)
def test_sentences(expected):
    assert sentences("".join(expected)) == [each.strip() for each in expected]


def test_only_a_blank_line_ends_a_paragraph():
    assert [ends_paragraph(f"End.{space}") for space in ("\n\n", "\r\n \r\n", "\r\n", " ")] == [
        True,
        True,
        False,
        False,
    ]


@pytest.mark.parametrize("way", SAVED)
def test_text_as_people_save_it_reads_as_clean_text(way):
    def seen(text):
        return [([word.lower() for word in o.words], o.index, o.opens_paragraph) for o in occurrences(text)]

    saved = SAVED[way](CLEAN)
    assert saved != CLEAN
    assert seen(saved) == seen(CLEAN)
    assert [saved[each.start : each.end].lower() for each in occurrences(saved)] == ["it"] * 6


@given(MESSY)
def test_tokens_are_in_order_and_agree_with_the_words(text):
    tokens = tokens_of(text)
    assert [token.word for token in tokens] == words_of(text)
    assert all(token.word and token.start < token.end <= len(text) for token in tokens)
    assert all(one.end <= following.start for one, following in pairwise(tokens))


@given(MESSY)
def test_sentences_cover_the_text_and_cut_no_token(text):
    starts = sentence_starts(text)
    assert starts == sorted(starts)
    assert [word for sentence in sentences(text) for word in words_of(sentence)] == words_of(text)


@given(MESSY)
def test_every_it_is_found_and_its_offsets_index_the_text(text):
    found = occurrences(text)
    tokens = tokens_of(mark_missing_apostrophes(text))
    assert [each.start for each in found] == [token.start for token in tokens if token.word.lower() == "it"]
    for each in found:
        assert text[each.start : each.end] == each.text
        assert each.sentence[each.sentence_start :].startswith(each.text)
        assert each.words[each.index].lower() == "it"


@given(st.integers(500, 2_000), st.integers(1, 3_000), MESSY)
def test_passages_cut_at_any_size_give_the_same_occurrences(passage_size, piece_size, middle):
    text = f"{CLEAN} {middle} " * 16
    whole = occurrences(text)
    with patch.multiple(passages, PASSAGE_CHARACTERS=passage_size, _MARGIN=500):
        assert occurrences(*[text[at : at + piece_size] for at in range(0, len(text), piece_size)]) == whole
