"""Follows each page as a reader would, and checks its links. `docs/guides/maintainer.md` has the rules."""

import pathlib
import re
import shlex
import subprocess
import threading
import urllib.parse
import warnings
from collections.abc import Iterator

import manual_files
import pytest
from conftest import PROGRAM, ROOT, command_line, output_of, write
from markdown_it import MarkdownIt
from markdown_it.token import Token
from test_schemas import SCHEMAS, mistakes

import skidpad

PAGES = [path.relative_to(ROOT).as_posix() for path in [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]]
SERVERS = {"drive", "hub", "replay"}
# These would reach for a device, or for a port that is not the test's own. The slow ones have tests of their own.
ONLY_PARSED = re.compile(r"^(join|validate|falls|study)\b|^(?!motion).* --rig |\brig\.out| --ros| --router")
ONLY_COMPILED = re.compile(r"live=|ros=|skidpad\.join|import .*(zenoh|socket)|Client\(")


def tokens_of(page: pathlib.Path) -> list[Token]:
    return MarkdownIt("commonmark").enable("table").parse(page.read_text(encoding="utf-8"))


def examples(page: str, is_guide: bool) -> Iterator[tuple[str, str, str]]:
    """Each one's language and text, and the words before it."""
    words, is_cell = "", False
    for token in tokens_of(ROOT / page):
        if token.type in ("fence", "code_block"):
            yield token.info or "sh", token.content, words
            words = ""
        elif token.type == "inline":
            words = token.content
            if is_guide and is_cell and words.startswith("`skidpad"):
                yield "sh", words.split("`")[1], ""
        is_cell = token.type == "td_open"


def follow_toml(text: str, words: str) -> None:
    named = re.match(r"# (\S+\.toml)\n", text) or re.search(r"(?i)save (?:this|it)\s+as\s+`(\S+\.toml)`", words)
    path = pathlib.Path(named[1] if named else "example.toml")
    path.write_text(text, encoding="utf-8")
    kind = command_line("check", path)["kind"]
    assert kind == "text" or mistakes(kind, text) == []


def follow_shell(text: str, is_guide: bool) -> None:
    for line in text.replace("\\\n", " ").splitlines():
        if line.split()[:1] != ["skidpad"]:
            continue
        words = [word for word in shlex.split(line, comments=True)[1:] if word != "&"] or ["drive"]
        assert not any(word.startswith(("/", "..", "~")) for word in words), f"{line} leaves the test's folder"
        if " &\n" in text or ONLY_PARSED.search(" ".join(words)):
            output_of(*words, "--help")
        elif ">" in words:
            pathlib.Path(words[-1]).write_text(output_of(*words[:-2]), encoding="utf-8")
        elif words[0] in SERVERS and not {"--verify", "--out"} & set(words):
            serve(words)
        else:
            output_of(*(words if is_guide else cut_short(words)))


def cut_short(words: list[str]) -> list[str]:
    """A moment of a run, a sweep's first run, or one speed's modes."""
    if words[0] == "modes":
        return with_option(words, "--speeds", "10")
    if words[0] not in ("run", "sweep"):
        return words
    is_varied = [False, *(word == "--vary" for word in words[:-1])]
    first = [word.split(",")[0] if varied else word for word, varied in zip(words, is_varied, strict=True)]
    return with_option(first, "--duration", "0.1")


def with_option(words: list[str], option: str, value: str) -> list[str]:
    at = words.index(option) if option in words else len(words)
    return [*words[:at], option, value, *words[at + 2 :]]


def serve(words: list[str]) -> None:
    """On a free port of loopback, until it prints its address."""
    words = with_option(with_option(words, "--listen", "127.0.0.1"), "--port", "0")
    words = with_option(words, "--zenoh-port", "0") if words[0] == "hub" else words
    command = [PROGRAM, *(word for word in words if word != "--no-open"), "--no-open"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, encoding="utf-8") as server:
        deadline = threading.Timer(120, server.kill)
        deadline.start()
        said = ""
        for line in server.stdout:
            said += line
            if "://" in line:
                break
        deadline.cancel()
        server.kill()
    assert re.search(r"https?://(127\.0\.0\.1|localhost):\d+", said), f"{words}: {said}"


@pytest.mark.parametrize("page", PAGES)
def test_a_pages_examples_work(page: str, tmp_path: pathlib.Path, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setenv("SKIDPAD_HOME", str(tmp_path / "home"))
    warnings.simplefilter("ignore", skidpad.AssumptionWarning)
    manual_files.lay_out(tmp_path)
    is_guide, variables = page == "README.md" or "/guides/" in page, {"skidpad": skidpad}
    for language, text, words in examples(page, is_guide):
        if language == "toml":
            follow_toml(text, words)
        elif language == "sh":
            follow_shell(text, is_guide)
        elif language == "python":
            code = compile(text, page, "exec")
            if not ONLY_COMPILED.search(text):
                exec(code, variables)
        elif language == "json" and '"kind": "progress"' in text:
            pathlib.Path("progress.json").write_text(text, encoding="utf-8")
            output_of("check", "progress.json")
        elif language == "rust":
            doc_test = (ROOT / "crates/skidpad/src/lib.rs").read_text(encoding="utf-8")
            assert all(f"//! {line}" in doc_test for line in text.splitlines())


def test_a_measured_table_takes_the_place_of_a_bases_number() -> None:
    def facts(spring: str) -> dict[str, object]:
        return command_line("check", write("car.toml", f'base = "sedan"\ncar.front.spring = {spring}'))

    line = facts('{ travel = ["-125 mm", 0, "125 mm"], force = ["-5 kN", 0, "5 kN"] }')
    assert line["roll_gradient"] == pytest.approx(facts('"40 kN/m"')["roll_gradient"])
    assert line["roll_gradient"] < 0.99 * command_line("check", "sedan")["roll_gradient"]


def anchors_of(page: pathlib.Path) -> set[str]:
    """As GitHub makes them from the headings."""
    tokens = tokens_of(page)
    headings = (tokens[index + 1] for index, token in enumerate(tokens) if token.type == "heading_open")
    titles = ("".join(part.content for part in heading.children) for heading in headings)
    return {re.sub(r"[^\w\- ]", "", title.lower()).replace(" ", "-") for title in titles}


def links_of(page: pathlib.Path) -> Iterator[tuple[pathlib.Path, str]]:
    """The file and the anchor of each link and picture within the project."""
    for part in (part for token in tokens_of(page) for part in token.children or []):
        link = urllib.parse.urlsplit(part.attrs.get("href") or part.attrs.get("src") or "other:")
        if not link.scheme:
            yield (page.parent / link.path).resolve() if link.path else page, urllib.parse.unquote(link.fragment)


def test_every_link_leads_somewhere_and_everything_is_linked() -> None:
    links = {(page, *link) for page in PAGES for link in links_of((ROOT / page).resolve())}
    anchors = {path: anchors_of(path) for path in {path for _, path, anchor in links if anchor and path.exists()}}
    broken = [link for link in links if not link[1].exists() or (link[2] and link[2] not in anchors[link[1]])]
    assert sorted(broken) == []
    wanted = [*(ROOT / page for page in PAGES[1:]), *ROOT.glob("docs/images/*"), *SCHEMAS.values()]
    assert {path.resolve() for path in wanted} - {path for page, path, _ in links if path != ROOT / page} == set()


def test_every_task_that_the_manual_names_exists() -> None:
    tasks = (ROOT / "xtask/src/main.rs").read_text(encoding="utf-8")
    for page in PAGES:
        for task in re.findall(r"cargo xtask ([a-z]+)", (ROOT / page).read_text(encoding="utf-8")):
            assert f'"{task}"' in tasks, page
