"""Bytes to text, and files replaced whole or not at all."""

import errno
import gzip
import os
from pathlib import Path

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from ruleit import files
from ruleit.errors import InputError, RuleitError
from ruleit.files import open_text, read_text, replacing, write_text

TEXTS = st.text(st.characters(exclude_categories=["Cs"], exclude_characters="\0\ufeff"))


def read_back(content):
    Path("in").write_bytes(content)
    with open_text("in") as stream:
        return stream.read()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("text", ["", "£5", "×", "…", "87 ± 2", "It’s a café.\r\n", "It\xa0is", "+/v8 it"])
def test_short_texts_are_not_misread(text, encoding):
    assert read_back(text.encode(encoding)) == text


@given(TEXTS, st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]), st.booleans())
def test_any_unicode_text_is_read_back(text, encoding, is_zipped):
    content = text.encode(encoding)
    assert read_back(gzip.compress(content) if is_zipped else content) == text


@given(st.text(bytes(range(32, 256)).decode("cp1252", "ignore")))
def test_any_windows_1252_text_is_read_back(text):
    content = f"a {text}".encode("cp1252")
    assume(content.isascii() or "\ufffd" in content.decode(errors="replace"))
    assert read_back(content) == f"a {text}"


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_ascii_for_the_first_megabytes_decides_nothing(encoding):
    text = "Plain words.\n" * 200_000 + "It’s a café."
    assert read_back(text.encode(encoding)) == text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("shift", range(4))
def test_a_block_may_end_within_a_character(monkeypatch, encoding, shift):
    monkeypatch.setattr(files, "_BLOCK_BYTES", 16)
    text = "a" * shift + "Wow 😀, it’s 😀 a café. " * 5
    assert read_back(f"\ufeff{text}".encode(encoding)) == text


def test_windows_1252_is_announced(cli, write):
    run = cli("classify", write("a.txt", "It’s late.".encode("cp1252")), "--analyser", "words", "--no-fallback")
    assert (run.status, run.err) == (0, "ruleit: warning: a.txt is not valid UTF-8, so it is read as Windows-1252\n")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"\x89PNG\r\n\x1a\n\x00\x00\x81", "in:1:1: this is not text"),
        ("It is.".encode("utf-16-le"), "byte-order mark"),
        (b"a\n" * 600_000 + b"\0", "in:600001:1: .* NUL"),
        ("Zoë is.\n".encode() * 200_000 + b"\xe9\n", "in:200001:1: the encoding changes part-way"),
        (gzip.compress(b"It is late. " * 50)[:-12], "damaged or cut short"),
    ],
    ids=["binary", "no mark", "late NUL", "mixed", "cut gzip"],
)
def test_what_is_not_text_is_refused(content, message):
    with pytest.raises(InputError, match=message):
        read_back(content)


def test_a_small_file_has_plain_line_ends_and_a_limit(write):
    assert read_text(write("a", "1\r\n2\r3\n")) == "1\n2\n3\n"
    with pytest.raises(InputError, match="limit of 3 characters"):
        read_text("a", limit=3)


def test_a_full_disk_leaves_the_old_file_and_no_draft(write, monkeypatch):
    def fail(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(RuleitError, match="a: cannot write it: No space"):
        write_text(write("a", "old"), "new")
    assert (os.listdir(), read_text("a")) == (["a"], "old")


def test_a_private_file_stays_private_and_a_link_stays_a_link(write):
    os.chmod(write("a", "old"), 0o600)
    os.symlink("a", "link")
    with replacing("link") as stream:
        assert os.fstat(stream.fileno()).st_mode & 0o777 == 0o600
        stream.write(b"new")
    assert (os.readlink("link"), read_text("a")) == ("a", "new")


def test_a_read_only_file_is_not_replaced(write):
    os.chmod(write("a", "old"), 0o444)
    if os.access("a", os.W_OK):
        pytest.skip("this user may write any file")
    with pytest.raises(RuleitError, match="Permission denied"):
        write_text("a", "new")


@pytest.mark.parametrize("path", ["", ".", "/", "missing/a"])
def test_a_path_that_cannot_be_a_file_is_named(path):
    with pytest.raises(RuleitError, match="cannot write it"):
        write_text(path, "new")


def test_the_longest_name_can_be_written():
    write_text(name := "字" * 85, "new")
    assert read_text(name) == "new"
