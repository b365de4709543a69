"""Reading CoNLL-U, and writing it back."""

import io
import re
from unittest.mock import patch

import pytest
from hypothesis import given
from hypothesis import strategies as st
from samples import classified, decided, refusal

from ruleit import Classifier
from ruleit.analysis.occurrence import TREE
from ruleit.formats import conllu
from ruleit.formats.writers import write_conllu


def row(number, form, head="_", relation="_", misc="_"):
    return f"{number}\t{form}\t_\t_\t_\t_\t{head}\t{relation}\t_\t{misc}\n"


FOGGY = row("1-2", "It’s") + row(1, "It", 3, "expl") + row(2, "'s", 3, "cop") + row(3, "foggy", 0, "root")
RINSE = (
    row(1, "Rinse", 0, "root") + row("1.1", "it") + row(2, "it", 1, "obj", "SpaceAfter=No") + row(3, ".", 1, "punct")
)
TREEBANK = (
    f"# newdoc id = a\n# text = It’s  foggy\n# text_en = No\n{FOGGY}\n{RINSE}\n# newpar\n{RINSE}\n# newdoc\n{RINSE}\n"
)
DECIDED = [("a", 0, "pleonastic"), ("a", 18, "unknown"), ("a", 29, "unknown"), ("a.conllu#2", 6, "unknown")]


def sentences(content):
    return list(conllu.read_sentences(io.StringIO(content, newline=""), "a.conllu"))


@pytest.mark.parametrize(
    "content",
    [
        TREEBANK,
        TREEBANK.rstrip(),
        TREEBANK.replace("\n", "\r\n").encode("utf-16"),
        TREEBANK.replace("\n\n", "\n \n\n"),
        re.sub(r"\t\d\t[a-z]+\t", "\t_\t_\t", TREEBANK),
        f"# global.columns = ID FORM LEMMA UPOS XPOS FEATS HEAD DEPREL DEPS MISC\n{TREEBANK}# the end\n",
    ],
    ids=["clean", "no last line", "Windows", "more blank lines", "no trees", "comments"],
)
def test_documents_paragraphs_multiword_tokens_and_empty_nodes(cli, write, content):
    assert decided(cli, write, write("a.conllu", content)) == DECIDED


def test_the_words_of_a_multiword_token_share_it_unless_they_spell_it():
    assert sentences(FOGGY)[0].spans() == [(0, 2), (2, 4), (5, 10)]
    assert sentences(row("1-2", "'Tis") + row(1, "It") + row(2, "is"))[0].spans() == [(0, 4)] * 2
    assert sentences(row(1, "New York") + row(2, "#") + row(3, "_"))[0].text == "New York # _"


def test_relations_without_heads_are_no_tree():
    assert TREE in sentences(FOGGY)[0].layers()
    assert TREE not in sentences(row(1, "it", "_", "nsubj"))[0].layers()


def test_a_text_that_does_not_spell_its_tokens_is_announced_once(cli, write):
    run = classified(cli, write, write("a.conllu", f"# text = Other\n{RINSE}\n" * 2))
    assert run.err.count("a.conllu:1: `# text` does not spell") == run.err.count("\n") == 1
    assert "Rinse [it]." in run.out


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (row(1, "it", 2) + row(2, "is", 1), "1:14: the tree has a cycle"),
        (row(1, "it", 1), "1:14: the tree has a cycle"),
        (row(1, "it", 0) + row(2, "is", 3), "2:14: HEAD has to be 0 or the ID"),
        (row(1, "it", 0) + row(2, "is"), "2:14: HEAD has to be"),
        (row(1, "it").replace("\t", " "), "1:1: a CoNLL-U line has 10 columns"),
        (row(1, "it", relation=""), "1:1: DEPREL is empty"),
        (row(1, "it") + row(1, "it"), "2:1: expected the ID 2, not '1'; a blank line"),
        (row("1-3", "it") + row(1, "it"), "2:14: the sentence ends before its multiword token"),
        (row("1-2", "it") + row(1, "i") + row("2-3", "t"), "3:1: this multiword token overlaps"),
        (row("1-2", "it"), "1:1: this multiword token has no words"),
        ("# global.columns = ID FORM UPOS\n", "1:1: this is CoNLL-U Plus"),
    ],
)
def test_a_broken_sentence_is_named_with_its_place(cli, write, content, message):
    assert refusal(cli, write, write("a.conllu", content)).startswith(f"a.conllu:{message}")


def test_decisions_go_in_misc_and_replace_earlier_ones(cli, write):
    stale = TREEBANK.replace("root\t_\t_", "root\t_\tRuleitLabel=old").replace("=No", "=No|RuleitRule=old")
    out = classified(cli, write, write("a.conllu", stale), "--format", "conllu").out
    murk = "expl\t_\tRuleitLabel=pleonastic|RuleitKind=prop|RuleitRule=murk"
    assert out == TREEBANK.replace("expl\t_\t_", murk).replace("=No", "=No|RuleitLabel=unknown")


def test_files_written_together_do_not_run_into_each_other(cli, write):
    write("a.conllu", RINSE.rstrip())
    assert len(sentences(classified(cli, write, "a.conllu", "a.conllu", "--format", "conllu").out)) == 2


def test_only_conllu_can_be_written_back(cli, write):
    assert "the input has to be CoNLL-U" in refusal(cli, write, "--text", "it", "--format", "conllu")


@st.composite
def treebanks(draw):
    content = ""
    for _ in range(draw(st.integers(1, 5))):
        content += draw(st.sampled_from(["", "# newdoc\n", "# newpar\n", "#\tit \n", "\n"]))
        for number, form in enumerate(draw(st.lists(st.sampled_from(["it", "It", "a b", "é"]), min_size=1)), 1):
            misc = draw(st.sampled_from(["_", "SpaceAfter=No", "A=b c|Ruleit=1"]))
            content += row(number, form, draw(st.integers(0, number - 1)), "dep", misc)
            content += draw(st.sampled_from(["", row(f"{number}.1", "it")]))
        content += "\n"
    return content.replace("\n", draw(st.sampled_from(["\n", "\r\n"])))


@given(treebanks(), st.integers(1, 300))
def test_written_back_it_is_unchanged_but_for_misc_wherever_it_is_cut(content, passage_size):
    def decide():
        passages = conllu.conllu_passages(io.StringIO(content, newline=""), "a")
        return list(Classifier("none", "words", fallback=False).decide(passages))

    whole = decide()
    with patch.object(conllu, "PASSAGE_CHARACTERS", passage_size):
        cut = decide()
    assert [each for _, decisions in cut for each in decisions] == [each for _, found in whole for each in found]
    write_conllu(cut, out := io.StringIO(newline=""))
    assert out.getvalue().replace("|RuleitLabel=unknown", "").replace("RuleitLabel=unknown", "_") == content
    marked = re.findall(r"^\d+\t[Ii]t\t.*RuleitLabel", out.getvalue(), re.MULTILINE)
    assert (
        len(marked) == out.getvalue().count("RuleitLabel") == len(re.findall(r"^\d+\t[Ii]t\t", content, re.MULTILINE))
    )
