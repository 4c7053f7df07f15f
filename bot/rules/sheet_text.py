"""A sheet as text: `str 3 dex 4 melee 5 (swords +2) type solar`. What `write` gives, `read` takes back."""

import re
from collections.abc import Callable

from bot.rules.character import MAX_ENTRIES, MAX_LEVELS, MAX_RATING, Sheet, Specialty
from bot.rules.names import did_you_mean, fold, plain, tidy
from bot.rules.refusal import Refusal, within
from bot.rules.ruleset import rules_for
from bot.rules.words import clipped, title

MAX_TEXT = 4000
MAX_TOTAL = 1000

_EXAMPLES = ("str 3 dex 4 melee 5 (swords +2) craft (fire) 3", "type solar, essence 2, health -0 -1x3 -2x2 -4")
_GAP = re.compile(r"[\s,;.|]*")
_SEP = r"[\s:=._]*"
_FULL = "●•⬤*■◆"
_RATING = rf"(?P<rating>\d{{1,9}}(?![.,]?\d)|[{_FULL}](?:[ ]?[{_FULL}])*(?:[ ]?[○◦o](?![^\Wo]))*|[○◦]+)"
_WORDS = r"[^\W\d_]+(?:[ _'-]+[^\W\d_]+){0,5}"
_BRACKETS = r'\((?:"[^"]*"|[^)"])*\)'
_LEVEL = r"-?\s*(\d{1,2})(?:\s*[x*]\s*(\d{1,4}))?"
_SOAK = r"\d{1,4}\s*[bla](?![a-z])"
_KINDS = {"b": "bashing", "l": "lethal", "a": "aggravated"}
_ALIASES = {"wp": "willpower", "ddv": "dodge dv", "pdv": "parry dv", "jb": "join battle"}
_ALIASES |= {f"{pool} {word}": pool for pool in ("personal", "peripheral") for word in ("motes", "essence")}


def read(sheet: Sheet, text: str) -> list[str]:
    """Write what the text says onto the sheet, and list it."""
    if len(text) > MAX_TEXT:
        raise Refusal(f"Traits can have at most {MAX_TEXT:,} characters; these have {len(text):,}.")
    reader, text, at = _Reader(sheet), plain(text).replace("\t", " "), 0
    while (gap := _GAP.match(text, at)) and (at := gap.end()) < len(text):
        at = reader.read_one(text, at)
    sheet.essence = reader.essence if reader.essence is not None else sheet.essence
    return reader.done


def set_type(sheet: Sheet, typed: str) -> None:
    """Change the type, and with it what was still at the old type's defaults."""
    rules = rules_for(sheet.ruleset)
    old, new = rules.blank(sheet.name, sheet.type), rules.blank(sheet.name, typed)
    sheet.type = new.type
    sheet.essence = new.essence if sheet.essence == old.essence else sheet.essence
    sheet.health = new.health if sheet.health == old.health else sheet.health


def read_levels(text: str) -> list[int]:
    runs = [(int(penalty), int(times or 1)) for penalty, times in re.findall(_LEVEL, text, re.I)]
    within(sum(times for _, times in runs), 0, MAX_LEVELS, "The number of health levels")
    return sorted(penalty for penalty, times in runs for _ in range(times))


class _Reader:
    def __init__(self, sheet: Sheet) -> None:
        self.sheet, self.traits = sheet, rules_for(sheet.ruleset).traits
        self.done: list[str] = []
        self.essence: int | None = None  # as typed, which no type's default may replace

    def read_one(self, text: str, at: int) -> int:
        for pattern, handle in _PHRASES:
            if (found := pattern.match(text, at)) and (end := handle(self, found)):
                return end
        word = clipped(re.split(r"[\n,;]", text[at:])[0], 40)
        raise Refusal(f"“{word}” needs to be a trait followed by its rating.", *_EXAMPLES)

    def type(self, found: re.Match[str]) -> int | None:
        words = list(re.finditer(r"\S+", found["name"]))
        for last in reversed(words):
            typed = found["name"][: last.end()]
            if self.traits.is_type(typed) or (found["said"] and last is words[0]):
                set_type(self.sheet, typed)
                self.done.append(self.sheet.type)
                return found.start("name") + last.end()
        return None

    def caste(self, found: re.Match[str]) -> int:
        typed = found["quoted"] if found["quoted"] is not None else title(found["name"].replace(" ", "_"))
        self.sheet.caste = "" if fold(typed) in ("", "none") else tidy(typed)
        self.done.append(f"caste {self.sheet.caste or 'none'}")
        return found.end()

    def health(self, found: re.Match[str]) -> int:
        if not self.traits.health:
            raise Refusal("This ruleset has ranked Wounds in place of health levels.", "/wound amount:2")
        self.sheet.health = read_levels(found["levels"])
        self.done.append(f"health {rules_for(self.sheet.ruleset).health.levels(self.sheet)}")
        return found.end()

    def soak(self, found: re.Match[str]) -> int | None:
        if "soak lethal" not in self.traits.totals:
            return None
        for number, kind in re.findall(r"(\d+)\s*([bla])", found["soaks"].lower()):
            self._total(f"soak {_KINDS[kind]}", int(number))
        return found.end()

    def other(self, found: re.Match[str]) -> int:
        name = fold(tidy(found["name"].strip('"')))
        if found["what"].lower() == "pool":
            self._total(name, _rating(found["rating"]))
        else:
            self._rate(self.sheet.backgrounds, name, _rating(found["rating"]), keep_zero=False)
        return found.end()

    def trait(self, found: re.Match[str]) -> int | None:
        name, field = fold(found["name"]), (found["field"] or "").strip("()")
        name = _ALIASES.get(name, name)
        if not found["rating"]:
            if field and (trait := self.traits.find(name, self.sheet)):
                self._specialties(trait, field)
                return found.end("field")
            return None
        rating = _rating(found["rating"])
        for ability in self.traits.fields:
            if not field and name.startswith(f"{fold(ability)} ") and not self._names_trait(name[len(ability) :]):
                name, field = ability, found["name"][len(ability) + 1 :]
        if name in self.traits.totals:
            self._total(name, rating)
        elif name in self.traits.backgrounds:
            self._rate(self.sheet.backgrounds, name, rating, keep_zero=False)
        else:
            trait = self._rated(name, field, rating)
            self._specialties(trait, (found["specialties"] or "()")[1:-1])
            return found.end()
        return found.end("rating")

    def _names_trait(self, words: str) -> bool:
        return bool(self.traits.find(words, prefix=False))

    def _rated(self, name: str, field: str, rating: int) -> str:
        sheet, traits = self.sheet, self.traits
        # Where any name is a trait, only a start of three letters or more is taken for an abbreviation.
        trait = name if name in ("limit", "willpower") else traits.find(name, sheet, not traits.open or len(name) > 2)
        if trait is None and not traits.open:
            known = [*map(title, traits.rated.values()), *map(title, traits.totals + traits.backgrounds)]
            if " " in name and self._names_trait(first := name.split()[0]):
                raise Refusal(f"“{first}” has no rating.", *_EXAMPLES)
            raise Refusal(f"“{name}” is not a trait of this ruleset.{did_you_mean(name, known)}", *_EXAMPLES)
        trait = trait or tidy(name).replace(" ", "_")
        if field and trait not in traits.fields:
            raise Refusal(f"{title(trait)} has no fields. A specialty follows the rating.", "melee 5 (swords +2)")
        if field:
            rated, field = sheet.fields.setdefault(trait, {}), tidy(field.strip('" :'))
            field = next((known for known in [*rated, *traits.fields[trait]] if fold(known) == fold(field)), field)
            self._rate(rated, field[0].upper() + field[1:], rating, False, f"{title(trait)} ({title(field)})")
            sheet.fields = {ability: rated for ability, rated in sheet.fields.items() if rated}
        elif trait in ("essence", "willpower", "limit"):
            setattr(sheet, trait, within(rating, 0, MAX_RATING, title(trait)))
            self.essence = rating if trait == "essence" else self.essence
            self.done.append(f"{title(trait)} {rating}")
        else:
            group = next((g for g in (sheet.attributes, sheet.virtues) if trait in g), sheet.abilities)
            self._rate(group, trait, rating, keep_zero=trait in traits.rated.values())
        return trait

    def _rate(self, group: dict[str, int], key: str, rating: int, keep_zero: bool, name: str = "") -> None:
        group[key] = within(rating, 0, MAX_RATING, name or title(key))
        if not (rating or keep_zero):
            del group[key]
        within(len(group), 0, MAX_ENTRIES, "The number of traits of one kind")
        self.done.append(f"{name or title(key)} {rating}")

    def _total(self, name: str, amount: int) -> None:
        self.sheet.totals[name] = within(amount, 0, MAX_TOTAL, title(name))
        within(len(self.sheet.totals), 0, MAX_ENTRIES, "The number of totals")
        self.done.append(f"{title(name)} {amount}")

    def _specialties(self, trait: str, text: str) -> None:
        for entry in re.findall(r'(?:"[^"]*"|[^,;"])+', text):
            if not (found := re.fullmatch(r"\s*(?:\+(\d)\s+)?(\S.*?)(?:\s*[+ x](?<![a-z]x)(\d))?\s*", entry, re.S)):
                continue
            name, dice = tidy(found[2].strip('"')), int(found[1] or found[3] or 1)
            others = [s for s in self.sheet.specialties if (s.trait, fold(s.name)) != (trait, fold(name))]
            self.sheet.specialties = [*others, Specialty(trait=trait, name=name, dice=dice)] if dice else others
            within(len(others), 0, MAX_ENTRIES - 1, "The number of specialties")
            self.done.append(f"{title(trait)} ({name} +{dice})")


def _rating(text: str) -> int:
    return int(text) if text.isdecimal() else sum(mark in _FULL for mark in text)


_PHRASES: list[tuple[re.Pattern[str], Callable[[_Reader, re.Match[str]], int | None]]] = [
    (re.compile(pattern, re.I), handle)
    for pattern, handle in [
        (rf"(?P<said>type\b{_SEP})?(?P<name>{_WORDS})(?![^\W\d_])(?(said)|(?![ :=]*\d))", _Reader.type),
        (
            rf'(?:caste|aspect)\b{_SEP}(?:"(?P<quoted>[^"]*)"|(?P<name>(?:chosen of )?[^\W\d]+(?:[ -]moon\b)?))',
            _Reader.caste,
        ),
        (
            rf"(?:health(?: levels?| track)?|hls?)\b{_SEP}(?P<levels>(?:{_LEVEL}[ ,/]*)+|(?=inc))(?:(?:inc\w*|i)\b)?",
            _Reader.health,
        ),
        (rf"soak{_SEP}(?P<soaks>{_SOAK}(?:[ /,]*{_SOAK})*)", _Reader.soak),
        (rf'(?P<what>pool|background)\b{_SEP}(?P<name>"[^"]+"|{_WORDS}){_SEP}{_RATING}', _Reader.other),
        (
            rf"(?P<name>(?:crafts?: *(?=[a-z]))?{_WORDS})(?: *(?P<field>{_BRACKETS}))?"
            rf"(?:{_SEP}{_RATING}(?: *(?P<specialties>{_BRACKETS}))?)?",
            _Reader.trait,
        ),
    ]
]


def _quoted(name: str) -> str:
    return name if re.fullmatch(_WORDS, name) else '"' + plain(name).replace('"', "'") + '"'


def rated_text(sheet: Sheet, trait: str) -> list[str]:
    """One trait as it is written, with its fields and specialties."""
    specialties = ", ".join(f"{_quoted(s.name)} +{s.dice}" for s in sheet.specialties if s.trait == trait)
    dots = sheet.abilities.get(trait, sheet.rating(trait))
    words = [f"{title(trait)} ({_quoted(field)}) {rating}" for field, rating in sheet.fields.get(trait, {}).items()]
    if dots or specialties or trait not in sheet.abilities:
        words.insert(0, f"{title(trait)} {dots}" + (f" ({specialties})" if specialties else ""))
    return words


def write(sheet: Sheet) -> str:
    rules = rules_for(sheet.ruleset)
    traits = rules.traits

    def others(group: dict[str, int], known: list[str], word: str) -> list[str]:
        return [f"{title(n) if n in known else f'{word} {_quoted(n)}'} {rating}" for n, rating in group.items()]

    lines = [
        [f"Type {sheet.type}", *([f'Caste "{sheet.caste.replace(chr(34), "")}"'] if sheet.caste else [])],
        [f"Essence {sheet.essence}", f"Willpower {sheet.willpower}", *([f"Limit {sheet.limit}"] * bool(sheet.limit))],
        *(
            [w for t in group for w in rated_text(sheet, t)]
            for group in (sheet.attributes, sheet.abilities, sheet.virtues)
        ),
        others(sheet.backgrounds, traits.backgrounds, "Background"),
        others(sheet.totals, traits.totals, "Pool"),
        [f"Health {plain(rules.health.levels(sheet))}"] if traits.health else [],
    ]
    return "\n".join(", ".join(line) for line in lines if line)


WRITTEN = ["type", "caste", "essence", "willpower", "limit", "attributes", "abilities", "fields", "specialties"]
WRITTEN += ["virtues", "backgrounds", "totals", "health"]
