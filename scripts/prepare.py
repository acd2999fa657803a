"""Creates or refreshes .venv for the other scripts. Usage: prepare.py ROOT run|dev"""

import fcntl
import os
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

NO_INSTALLER = """This Python has neither ensurepip nor pip, so it cannot install Feltwork's libraries.
On Debian or Ubuntu: sudo apt install python{}.{}-venv
Elsewhere, install pip or uv. Then run this again."""


def succeeds(*command: str | Path) -> bool:
    try:
        return subprocess.run(command, capture_output=True).returncode == 0
    except OSError:
        return False


def run(*command: str | Path) -> None:
    """Run a command, and show what it said only if it fails."""
    done = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, errors="replace")
    if done.returncode:
        sys.exit(f"{done.stdout}\nSetting up failed at: {' '.join(map(str, command))}")


def installer(python: Path) -> list[str | Path]:
    """The start of a command that installs packages for `python`."""
    if succeeds(python, "-m", "pip", "--version") or succeeds(python, "-m", "ensurepip"):
        return [python, "-m", "pip", "install"]
    if succeeds(sys.executable, "-m", "pip", "--python", python, "--version"):
        return [sys.executable, "-m", "pip", "--python", python, "install"]
    if shutil.which("uv"):
        return ["uv", "pip", "install", "--python", python]
    sys.exit(NO_INSTALLER.format(*sys.version_info))


def install(python: Path, requirements: list[str]) -> None:
    """uv is faster, but it is tried first only on request, since it does not read pip's settings."""
    uv = os.environ.get("UV")
    if not (uv and succeeds(uv, "pip", "install", "--python", python, *requirements)):
        run(*installer(python), *requirements)


def holds(stamp: Path, content: bytes) -> bool:
    return stamp.is_file() and stamp.read_bytes() == content


def prepare(root: Path, purpose: str) -> None:
    environment = root / ".venv"
    python, home = environment / "bin" / "python", environment / "feltwork-root"
    moved = home.exists() and not holds(home, bytes(root))
    if moved or not succeeds(python, "-c", "import sys; sys.exit(sys.version_info < (3, 11))"):
        # The base interpreter, since this one may live in the environment that is about to be cleared.
        base = os.path.realpath(sys.executable)
        run(base, "-m", "venv", "--clear", "--without-pip", environment)
    home.write_bytes(bytes(root))

    project = (root / "pyproject.toml").read_bytes()
    steps = [("run", "Feltwork and its libraries", ["--editable", str(root)])]
    if purpose == "dev":
        # Named one by one: installing the extra would reinstall Feltwork under any command that is running.
        tools = tomllib.loads(project.decode())["project"]["optional-dependencies"]["dev"]
        steps.append(("dev", "the development tools", tools))
    for name, what, requirements in steps:
        stamp = environment / f"feltwork-{name}.toml"
        if not holds(stamp, project):
            print(f"Installing {what} into {environment} ...", file=sys.stderr)
            install(python, requirements)
            # An editable install skips this, and where Python may not write bytecode, every start would pay.
            succeeds(python, "-m", "compileall", "-q", root / "src")
            stamp.write_bytes(project)


if __name__ == "__main__":
    # Of two that start at once, the second waits here, and then finds the stamps fresh.
    with open(__file__, "r+") as lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX)
            prepare(Path(sys.argv[1]), sys.argv[2])
        except KeyboardInterrupt:
            sys.exit(130)
        except OSError as error:
            sys.exit(f"Setting up failed: {error}")
