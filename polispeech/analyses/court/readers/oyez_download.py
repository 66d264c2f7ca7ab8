"""Fetch a case from Oyez by term and docket, with its transcripts and recordings."""

import datetime
import json
import re
from pathlib import Path
from typing import Any
from urllib.parse import quote, urlsplit

from polispeech.analyses.court.model.names import docket_key
from polispeech.analyses.court.readers.oyez import Argument, read_arguments
from polispeech.corpus.download import Unreachable, fetch
from polispeech.errors import InputError
from polispeech.progress import Progress, part, silent
from polispeech.recording.sound import BadSound, Track
from polispeech.store.drafts import draft_in

API = "https://api.oyez.org"
_MEDIA = ("https://s3.amazonaws.com/oyez.", "https://api.oyez.org/", "https://www.oyez.org/")
_HYPHENS_SINCE = 2017  # the term from which its links have 141-orig or 22o141 for 141_orig
#: The fields of a reply. The first marks its kind. While any is empty, it is asked for again.
_CASE, _ARGUMENT = ("docket_number", "oral_argument_audio"), ("transcript", "media_file")
_FORMATS = {"audio/mpeg": ".mp3", "audio/ogg": ".ogg"}  # the smaller first


def parse_reference(reference: str) -> tuple[str, str]:
    """The term and docket in "2014/13-895", or in the address of the case's page at Oyez."""
    found = re.search(r"(?:^|/)(\d{4})[/. ]+([^/?#]+)/?(?:[?#].*)?$", reference.strip())
    if found:
        docket = spellings(int(found[1]), re.sub(r"[‐-―−]", "-", found[2].strip()))[0]
        if re.fullmatch(r"\w[\w-]{0,30}", docket, re.ASCII):
            return found[1], docket
    raise InputError(f"“{reference}” is not a term and a docket. Write it like 2014/13-895.")


def spellings(term: int, docket: str) -> list[str]:
    """How Oyez's links may spell a docket, likeliest first. Only original cases have several."""
    number, _, original = docket_key(docket).partition(" ")
    if not original:
        return [docket.replace("–", "-")]
    forms = [f"{number}_orig", f"{number}-orig", f"22o{number}"]
    usual = docket.lower() if docket.lower() in forms else forms[1]
    return list(dict.fromkeys([usual if term >= _HYPHENS_SINCE else forms[0], *forms]))


def case_page(term: int, docket: str) -> str:
    """The address of a case's page at Oyez."""
    return f"https://www.oyez.org/cases/{term}/{quote(spellings(term, docket)[0], safe='')}"


def download_case(
    reference: str, folder: Path, progress: Progress, audio: bool = True, api: str = API
) -> list[str]:
    """Save a case in `folder`, keeping what is there already. Returns notes on what it lacks.

    A file gets its name only when it is whole, so a broken download can simply be run again.
    """
    term, docket = parse_reference(reference)
    folder.mkdir(parents=True, exist_ok=True)
    name, case = _case(int(term), docket, folder, api, part(progress, 0, 0.05))
    sittings = [entry for entry in case.get("oral_argument_audio") or [] if entry.get("href")]
    notes = [] if sittings else [f"Oyez lists no argument for {term}/{docket}."]
    for number, sitting in enumerate(sittings, 1):
        step = part(part(progress, 0.05, 1), (number - 1) / len(sittings), number / len(sittings))
        stem = f"{name}-t{number:02d}"
        link = _trusted(sitting["href"], api)
        argument = _document(link, folder / f"{stem}.json", _ARGUMENT, part(step, 0, 0.1))
        if not argument["transcript"]:
            notes.append(f"Oyez has no transcript of {stem} yet. Ask again in a few days.")
        media = {
            one.get("mime"): one.get("href") for one in argument.get("media_file") or [] if one
        }
        kind = next((kind for kind in _FORMATS if media.get(kind)), None)
        if audio and kind:
            target = folder / f"{stem}{_FORMATS[kind]}"
            _recording(_trusted(media[kind], api), target, part(step, 0.1, 1))
        elif audio:
            notes.append(f"Oyez has no recording of {stem}.")
    return notes


def find_argued(typed: str, folder: Path) -> list[Argument]:
    """A case's transcripts from Oyez, kept in `folder`. A docket will do without its term."""
    references = [typed]
    if bare := re.fullmatch(r"(\d\d)[-a]\d+", docket_key(typed)):
        filed, docket = 2000 + int(bare[1]), typed.lower().replace("no.", "").strip().upper()
        filed = filed - 100 if filed > datetime.date.today().year else filed
        # A case is argued in the term whose year begins its docket, or in one of the next two.
        references = [f"{term}/{docket}" for term in (filed + 1, filed, filed + 2)]
    reasons = []
    for reference in references:
        term, docket = parse_reference(reference)
        try:
            notes = download_case(reference, folder, silent, audio=False, api=API)
        except Unreachable:
            raise
        except InputError:
            continue
        for form in spellings(int(term), docket):
            found = read_arguments(folder, f"{term}.{form}*")[0]
            if found := [one for one in found if one.name.startswith(f"{term}.{form}-t")]:
                return found
        reasons += notes
    reason = " ".join(reasons) or f"Oyez has no case “{typed.strip()}”."
    raise InputError(
        f"{reason} The Court's own PDF is out on the day of an argument: drop it here."
    )


def is_oyez_media(link: str) -> bool:
    """Whether a link leads to where Oyez keeps its recordings."""
    return link.startswith(_MEDIA)


def _trusted(link: str, api: str) -> str:
    """A link from a downloaded file, which may lead only to the same server or Oyez's media."""
    parts, own = urlsplit(link), urlsplit(api)
    host = parts.hostname or ""
    if parts[:2] == own[:2] or (api == API and is_oyez_media(link)):
        return link
    raise InputError(f"The case links to {host or link}, which is not Oyez. It was not followed.")


def _case(
    term: int, docket: str, folder: Path, api: str, progress: Progress
) -> tuple[str, dict[str, Any]]:
    """A case's file name and content, under the first spelling that is kept or that Oyez knows."""
    forms = spellings(term, docket)
    failures = []
    for form in sorted(forms, key=lambda form: not (folder / f"{term}.{form}.json").exists()):
        address = f"{api.rstrip('/')}/cases/{term}/{form}"
        try:
            case = _document(address, folder / f"{term}.{form}.json", _CASE, progress)
        except Unreachable:
            raise
        except InputError as error:
            failures.append(error)
        else:
            return f"{term}.{form}", case
    raise failures[0]


def _document(
    address: str, target: Path, fields: tuple[str, ...], progress: Progress
) -> dict[str, Any]:
    kept = _parsed(target) if target.exists() else {}
    if all(kept.get(field) for field in fields):
        return kept
    with draft_in(target.parent) as draft:
        fetched = fetch(address, draft / "part", progress)
        content = _parsed(fetched)
        if fields[0] not in content:
            raise InputError(f"{address} did not give an Oyez case or argument. Check the docket.")
        fetched.replace(target)
    return content


def _parsed(path: Path) -> dict[str, Any]:
    try:
        content = json.loads(path.read_bytes())
    except ValueError:
        return {}
    return content if isinstance(content, dict) else {}


def _recording(address: str, target: Path, progress: Progress) -> None:
    if target.exists():
        return
    with draft_in(target.parent) as draft:
        fetched = fetch(address, draft / "part", progress)
        try:
            with Track(fetched) as track:
                track.length()
        except BadSound as error:
            raise InputError(f"{address} did not give a recording. Try again later.") from error
        fetched.replace(target)
