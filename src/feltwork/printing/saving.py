"""Writing what was printed: whole or not at all, and never over someone's own file."""

from __future__ import annotations

import contextlib
import hashlib
import json
import os
from collections.abc import Iterator, Mapping
from pathlib import Path

from feltwork.engine.drafts import drafted
from feltwork.formats.versions import refuse_newer
from feltwork.printing.kit import PrintError
from feltwork.printing.printouts import is_untouched_printout

LEDGER = ".feltwork-print.json"
"""In a folder of deck images: the hashes of the files that we wrote there."""
VERSION = 1
_LARGEST = 2_000_000_000


def check_pdf(path: Path, force: bool) -> None:
    with _writing(path):
        if os.path.lexists(path) and not path.is_file():
            raise PrintError(f"{path} is not a file. Give --out the name of a PDF to write.")
        if path.exists() and not force and not is_untouched_printout(_read(path)):
            raise _not_ours(path)


def save_pdf(path: Path, pdf: bytes, force: bool = False) -> None:
    check_pdf(path, force)
    _write(path, pdf)


def save_folder(folder: Path, files: Mapping[str, bytes], force: bool = False) -> None:
    """Our earlier files that are no longer wanted go, unless they were changed."""
    with _writing(folder):
        known = _ledger(folder)
        present = {path.name: path for path in folder.iterdir()} if folder.exists() else {}
        ours = {
            name: digest
            for name, path in present.items()
            if name in known and path.is_file() and (digest := _digest(_read(path))) in known[name]
        }
        for name in files:
            if name in present and name not in ours and not force:
                raise _not_ours(present[name])
        new = {name: [_digest(data)] for name, data in files.items()}
        # Old and new are both listed while they are swapped, so that a crash leaves no file unclaimed.
        _write_ledger(folder, new | {name: [digest, *new.get(name, ())] for name, digest in ours.items()})
        for name, data in files.items():
            _write(folder / name, data)
        for name in ours.keys() - files.keys():
            present[name].unlink()
        _write_ledger(folder, new)


def _ledger(folder: Path) -> dict[str, list[str]]:
    try:
        stored = _read(folder / LEDGER)
        refuse_newer(str(folder / LEDGER), stored, VERSION, PrintError)
        return {name: list(digests) for name, digests in json.loads(stored)["files"].items()}
    except (OSError, ValueError, TypeError, KeyError, AttributeError, RecursionError):
        return {}


def _write_ledger(folder: Path, files: Mapping[str, list[str]]) -> None:
    _write(folder / LEDGER, json.dumps({"version": VERSION, "files": files}, indent=1).encode())


def _write(path: Path, data: bytes) -> None:
    with _writing(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        with drafted(path) as draft:
            draft.write_bytes(data)


@contextlib.contextmanager
def _writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise PrintError(f"{path} cannot be written: {error.strerror or error}.") from None


def _read(path: Path) -> bytes:
    return path.read_bytes() if path.stat().st_size <= _LARGEST else b""


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def _not_ours(path: Path) -> PrintError:
    return PrintError(
        f"{path} was not written by `feltwork print`, or has been changed since. "
        "Choose another name, or pass --force to replace it."
    )
