"""Find every text that players see, and say what its translations lack.

Run: python resources/tools/strings.py [--tidy]
"""

import argparse
import ast
import importlib
import json
import random
import re
import sys
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from string import Formatter

from cardtable.api import Game, pile_name
from cardtable.api.text import Catalogue, using_catalogue
from cardtable.plugins.discovery.store import offered_packs
from cardtable.support.language import HOST_TRANSLATIONS, LANGUAGES, PLURAL_FORMS

ROOT = Path(__file__).resolve().parents[2]
TARGETS = [language for language in LANGUAGES if language != "en"]
_TRANSLATED = "\0"
_MOVES_TRIED = 60


@dataclass(frozen=True)
class Text:
    forms: tuple[str, ...]
    """The English: one form, or the singular and the plural."""
    origin: str


@dataclass(frozen=True)
class Part:
    """The host or a plugin, with all that its folder of translations must hold."""

    name: str
    folder: Path
    texts: list[Text]
    pages: list[Path]

    def file(self, language: str) -> Path:
        return self.folder / f"{language}.json"

    def catalogue(self, language: str) -> dict[str, object]:
        file = self.file(language)
        return dict(json.loads(file.read_bytes())) if file.is_file() else {}


def parts() -> list[Part]:
    """The host first. Its translations win, so a plugin leaves out the texts that both have."""
    texts = called_texts(sorted((ROOT / "cardtable").rglob("*.py")))
    packs = offered_packs()
    for pack in packs:
        texts += [Text((text,), pack.plugin) for text in (pack.title, pack.summary)]
    pages = HOST_TRANSLATIONS.parent.glob("help/*.md")
    host = Part("cardtable", HOST_TRANSLATIONS, texts, [p for p in pages if len(p.suffixes) == 1])
    folders = [ROOT / "plugins", *(pack.folder for pack in packs)]
    sys.path += [str(folder) for folder in folders if str(folder) not in sys.path]
    packages = [file.parent for folder in folders for file in folder.glob("*/__init__.py")]
    return [host, *filter(None, (_plugin(package, host) for package in sorted(packages)))]


def _plugin(package: Path, host: Part) -> Part | None:
    if "cardtable_games" not in (package / "__init__.py").read_text(encoding="utf-8"):
        return None
    games = importlib.import_module(package.name).cardtable_games()
    texts = called_texts(_with_imports(package))
    texts += [text for game in games for text in declared_texts(game, host.texts + texts)]
    hosts = {text.forms for text in host.texts}
    own = [text for text in texts if text.forms not in hosts]
    pages = [game.help for game in games if isinstance(game.help, Path)]
    return Part(package.name, package / "translations", own, pages)


def _nodes(file: Path) -> Iterator[ast.AST]:
    return ast.walk(ast.parse(file.read_bytes()))


def _with_imports(package: Path) -> list[Path]:
    """A package's modules, and those of its neighbours that they import."""
    files = sorted(package.rglob("*.py"))
    for file in files:
        for node in _nodes(file):
            names = []
            if isinstance(node, ast.Import):
                names = [alias.name for alias in node.names]
            elif isinstance(node, ast.ImportFrom) and node.module:
                names = [node.module, *(f"{node.module}.{alias.name}" for alias in node.names)]
            for name in names:
                module = package.parent.joinpath(*name.split(".")).with_suffix(".py")
                if module.is_file() and module not in files:
                    files.append(module)
    return files


def called_texts(files: Iterable[Path]) -> list[Text]:
    """Return the literal arguments of `tr`, `tr_later` and `trn`."""
    texts = []
    for file in files:
        calls = [node for node in _nodes(file) if isinstance(node, ast.Call)]
        for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
            name = getattr(call.func, "id", None) or getattr(call.func, "attr", "")
            arguments = call.args[: {"tr": 1, "tr_later": 1, "trn": 2}.get(name, 0)]
            forms = tuple(str(a.value) for a in arguments if isinstance(a, ast.Constant))
            if forms and len(forms) == len(arguments):
                texts.append(Text(forms, f"{_short(file)}:{call.lineno}"))
    return texts


def declared_texts(game: type[Game], called: Iterable[Text]) -> list[Text]:
    """What the host translates for a game, which therefore stands in no call of `tr`."""
    said = [game.title, game.summary, game.tip, game.family]
    said.append(game.help if isinstance(game.help, str) else "")
    for option in game.options:
        said.append(option.label)
        said += [option.names.get(v, v if isinstance(v, str) else "") for v in option.values]
    # A label that has been through `tr` already comes out marked, and is passed over.
    marked = {t.forms[0]: [_TRANSLATED] * 2 if t.forms[1:] else _TRANSLATED for t in called}
    with using_catalogue(Catalogue(texts=marked)):
        for chosen in [{}, *({o.key: value} for o in game.options for value in o.values[1:])]:
            said += _labels_in_play(game(chosen))
    wanted = [text for text in dict.fromkeys(said) if re.search(r"[^\W\d]", text)]
    wanted = [text for text in wanted if _TRANSLATED not in text]
    return [Text((text,), game.id) for text in wanted]


def _labels_in_play(game: Game) -> Iterator[str]:
    state, chance = game.deal(game.shuffle(1)), random.Random(1)
    for place in game.layout(1):
        if place.pile in state.piles:
            yield place.label or pile_name(place.pile).rstrip(" 0123456789")
    for _ in range(_MOVES_TRIED):
        yield from (figure.label for figure in game.figures(state, game.score(state), 0))
        if not (moves := game.legal_moves(state)):
            return
        labelled = [move for move in moves if move.label]
        yield from (move.label for move in labelled)
        # A button tends to lead on to a new phase, with other buttons.
        state = game.play(state, chance.choice(labelled or moves))


def faults(part: Part, language: str) -> list[str]:
    """What a translator has to do, a line each."""
    catalogue, found = part.catalogue(language), []
    first: dict[str, Text] = {}
    for text in part.texts:
        key = text.forms[0]
        if key not in first:
            first[key] = text
            if fault := _entry_fault(text.forms, catalogue.get(key), language):
                found.append(f"{fault}: {_quoted(key)} ({text.origin})")
        elif first[key].forms != text.forms:
            found.append(f"one key, two plurals: {_quoted(key)} ({text.origin})")
    found += [f"stale: {_quoted(key)}" for key in catalogue if key not in first]
    found += _accelerator_faults(first, catalogue)
    return [f"{_short(part.file(language))}: {fault}" for fault in found] + [
        f"{_short(page)}: {fault}" for page, fault in _page_faults(part.pages, language)
    ]


def _entry_fault(english: tuple[str, ...], entry: object, language: str) -> str:
    if not entry:
        return "missing"
    is_plural = len(english) > 1
    count = PLURAL_FORMS[language][0] if is_plural else 1
    forms = entry if isinstance(entry, list) and is_plural else [entry]
    if len(forms) != count or not all(isinstance(form, str) and form for form in forms):
        if count == 2:
            return "needs a singular and a plural"
        return f"needs a list of {count} plural forms" if is_plural else "needs one text"
    # The first of several forms may have the fields of the English singular.
    allowed = [english if count > 1 and not index else english[-1:] for index in range(count)]
    try:
        if all(_fields(form) in map(_fields, ok) for form, ok in zip(forms, allowed, strict=True)):
            return ""
    except ValueError:
        return "unmatched brace"
    return "fields differ"


def _fields(text: str) -> set[str]:
    return {field for _, field, _, _ in Formatter().parse(text) if field is not None}


def _accelerator_faults(
    texts: Mapping[str, Text], catalogue: Mapping[str, object]
) -> Iterator[str]:
    """Texts from one folder of the source show together, so no two may share a letter."""
    taken: dict[tuple[Path, str], str] = {}
    for key, text in texts.items():
        if _accelerators(key) and isinstance(entry := catalogue.get(key), str):
            letters = _accelerators(entry)
            if len(letters) != 1:
                yield f"needs one & accelerator: {_quoted(key)}"
                continue
            other = taken.setdefault((Path(text.origin).parent, letters[0]), key)
            # A command and the button that confirms it are never in reach at once.
            if other.rstrip("…") != key.rstrip("…"):
                yield f"same accelerator: {_quoted(key)} and {_quoted(other)}"


def _accelerators(text: str) -> list[str]:
    return re.findall(r"&(\w)", text.lower())


def _page_faults(pages: list[Path], language: str) -> Iterator[tuple[Path, str]]:
    wanted = {page.with_suffix(f".{language}.md"): page for page in pages}
    for translated, page in wanted.items():
        if not translated.is_file():
            yield translated, "missing"
        elif _outline(translated) != _outline(page):
            yield translated, f"stale: headings, items, rows or numbers differ from {page.name}"
    for folder in {page.parent for page in pages}:
        for orphan in sorted(set(folder.glob(f"*.{language}.md")) - wanted.keys()):
            yield orphan, "stale: there is no such English page"


def _outline(page: Path) -> tuple[list[str], list[str]]:
    """What a page has in common with its translation, whatever the words."""
    text = page.read_text(encoding="utf-8")
    blocks = re.findall(r"^(?:#+ |- |\|)|(?<=\n\n)(?=[^\n#|-])", text, re.MULTILINE)
    return blocks, sorted(re.findall(r"\d+", text))


def tidy(part: Part, language: str) -> None:
    """Drop stale entries, add empty ones for new texts, and follow the order of the source."""
    old, plural = part.catalogue(language), [""] * PLURAL_FORMS[language][0]
    new = {
        text.forms[0]: old.get(text.forms[0], plural if len(text.forms) > 1 else "")
        for text in part.texts
    }
    lines = ",\n".join(f"  {_quoted(key)}: {_quoted(entry)}" for key, entry in new.items())
    part.folder.mkdir(exist_ok=True)
    part.file(language).write_text(f"{{\n{lines}\n}}\n", encoding="utf-8", newline="\n")


def _quoted(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


def _short(path: Path) -> str:
    return (path.relative_to(ROOT) if path.is_relative_to(ROOT) else path).as_posix()


def main() -> int:
    parser = argparse.ArgumentParser(description="Say what the translations lack.")
    parser.add_argument("--tidy", action="store_true", help=tidy.__doc__)
    tidying, found = parser.parse_args().tidy, []
    for part in parts():
        for language in TARGETS:
            if tidying:
                tidy(part, language)
            found += faults(part, language)
    print("\n".join(found) or "Every text and page is translated.")
    if found:
        print("Edit these files. --tidy makes room for new texts; see docs/translating.md.")
    return bool(found)


if __name__ == "__main__":
    sys.exit(main())
