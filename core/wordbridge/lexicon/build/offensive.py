"""Merges the public lists, WordNet's usage labels and our own judgements into the lists that the bot checks."""

import csv
import json
import re
import tomllib
from collections import defaultdict
from pathlib import Path
from typing import Any

from wordbridge.lexicon.offensive import DATA
from wordbridge.lexicon.vectors import Vectors
from wordbridge.lexicon.wordnet import Synset, WordNet
from wordbridge.lexicon.words import Words

_OFFENSIVE_USAGE = {"obscenity", "ethnic slur", "disparagement"}
_OFFENSIVE_GLOSS = re.compile(
    r"\b(offensive|derogatory|disparaging|vulgar|obscene|insulting|pejorative|contemptuous|abusive) "
    r"(and \w+ )?(terms?|names?|slang|words?|reference)|used (disparagingly|pejoratively)|"
    r"\((\w+ )?(offensive|derogatory|pejorative|vulgar)|ethnic slur|term of (disparagement|abuse)|"
    r"considered (\w+ )?offensive|(woman|girl) (who is|regarded as|considered)|homosexual|effeminate"
)
_ABOUT_SEX = re.compile(
    r"\b(ha(ve|s|ving)|engage in|for) sex\b|\bsex (organ|act|partner)|womans? (s )?breast"
)


def build(out: Path, wordnet_folder: Path, words_folder: Path, vectors_folder: Path) -> None:
    wordnet, words = WordNet(wordnet_folder), Words(words_folder)
    judged = {
        name: _entries(text)
        for name, text in tomllib.loads((DATA / "judgements.toml").read_text("utf-8")).items()
    }
    inflections = defaultdict(set)
    for word in words.index:
        for lemma in words.lemmas(word):
            inflections[lemma].add(word)

    def with_forms(entries: set[str]) -> set[str]:
        return entries | {form for entry in entries for form in inflections[entry] | {f"{entry}s"}}

    labelled = {synset.id for synset in wordnet.synsets() if _is_labelled_offensive(synset, wordnet)}
    severe, crude = _public_lists()
    for lemma in {name.lower() for number in labelled for name in wordnet.synset(number).names}:
        if all(sense.synset.id in labelled for sense in wordnet.senses(lemma)):
            crude.add(_plain(lemma))
    groups = with_forms(judged["groups"] | (_peoples(wordnet, words) - judged["harmless"]))
    innocent = with_forms(judged["harmless"] | judged["groups"] | judged["people"])
    judged_crude = with_forms(judged["crude"]) - judged["harmless"]
    crude = (with_forms((crude | severe) - innocent) - innocent) | judged_crude
    severe = (with_forms(severe - innocent - judged_crude) - innocent - judged_crude) | with_forms(
        judged["severe"]
    )
    unsaid = crude | severe
    unfit_to_define = unsaid - with_forms(judged["innocent_in_definitions"])
    tasteless = {s.id for s in wordnet.synsets() if _is_tasteless(s, unsaid, unfit_to_define)}
    lists: dict[str, set[Any]] = {
        "severe": severe,
        "crude": crude - severe,
        "stems": judged["stems"],
        "groups": groups,
        "people": with_forms(judged["people"]),
        "stereotypes": with_forms(judged["stereotypes"]),
        "near_stereotypes": _near(judged["stereotypes"], Vectors(vectors_folder))
        | _creatures(wordnet, words),
        **{
            name: with_forms(judged[name])
            for name in ("touchy", "kind_images", "minors", "sexual", "grave", "self_harm")
        },
        "synsets": labelled | tasteless,
    }
    (out / "lists.json").write_text(
        json.dumps({name: sorted(found) for name, found in lists.items()}), "utf-8"
    )


def _public_lists() -> tuple[set[str], set[str]]:
    severe: set[str] = set()
    crude: set[str] = set()
    with (DATA / "cuss.tsv").open(encoding="utf-8") as file:
        for row in csv.DictReader(file, delimiter="\t"):
            if row["sureness"] != "0":
                (severe if row["sureness"] == "2" else crude).add(_plain(row["word"]))
    for entry in json.loads((DATA / "profanity_list.json").read_text("utf-8")):
        is_slur = bool({"racial", "lgbtq"} & set(entry["tags"]))
        for pattern in entry["match"].split("|"):
            # In that list a star lets the letter before it repeat.
            (severe if is_slur or entry["severity"] == 4 else crude).add(_plain(pattern.replace("*", "")))
    return severe, crude


def _is_labelled_offensive(synset: Synset, wordnet: WordNet) -> bool:
    usages = {name for number in synset.related("usage") for name in wordnet.synset(number).names}
    return bool(usages & _OFFENSIVE_USAGE or _OFFENSIVE_GLOSS.search(synset.definition))


def _is_tasteless(synset: Synset, unsaid: set[str], unfit_to_define: set[str]) -> bool:
    is_crude = [_plain(name) in unsaid for name in synset.names]
    if is_crude[0] and 2 * sum(is_crude) > len(is_crude):
        return True
    definition = _plain(synset.definition)
    return not unfit_to_define.isdisjoint(definition.split()) or bool(_ABOUT_SEX.search(definition))


def _peoples(wordnet: WordNet, words: Words) -> set[str]:
    """Capitalised kinds of person (Kenyan, Sikh), unless the word is mostly something else (pole, crow)."""
    return {
        lemma
        for lemma in wordnet.lemmas
        if lemma.isalpha()
        and words[lemma].zipf >= 2.3
        and all(sense.is_name for sense in wordnet.senses(lemma))
        and any(sense.synset.pos == "adjective" for sense in wordnet.senses(lemma))
        and any(
            s.synset.category == "noun.person" and s.synset.related("kind_of") for s in wordnet.senses(lemma)
        )
    }


def _creatures(wordnet: WordNet, words: Words) -> set[str]:
    """Beside a group, an animal or a kind of person is what they are being called."""
    return {
        word
        for word in words.index
        if words[word].zipf >= 2.5
        for lemma in words.lemmas(word)
        if any(sense.synset.category in ("noun.animal", "noun.person") for sense in wordnet.senses(lemma)[:1])
    }


def _near(seeds: set[str], vectors: Vectors) -> set[str]:
    rows = [row for seed in sorted(seeds) for row in vectors.rows_of(seed)[:1]]
    nearest = (vectors.matrix[:40_000] @ vectors.matrix[rows].T).max(axis=1)
    return set(vectors.words.keys((nearest >= 0.55).nonzero()[0]))


def _entries(text: str) -> set[str]:
    return {entry.replace("_", " ") for entry in text.split()}


def _plain(text: str) -> str:
    return " ".join(re.findall(r"[a-z0-9]+", text.lower()))
