"""Runs as `sitecustomize`. Whatever Python would import from the user's tree, it imports from the copy instead.

It adds nothing to the import path, so no module is hidden, and none is found that the user's tree would not find.
"""

from __future__ import annotations

import os
import sys
from importlib.machinery import ModuleSpec, SourceFileLoader

HERE = os.path.dirname(os.path.abspath(__file__))
INSTALLED = ("site-packages", "dist-packages")


def within(folder: str, path: str) -> bool:
    return (path + os.sep).startswith(os.path.join(folder, ""))


def is_installed(path: str) -> bool:
    return any(part in INSTALLED for part in path.split(os.sep))


def came_from_a_folder(package: str) -> bool:
    """Whether an installed package was built on this machine, as by `pip install .` (PEP 610)."""
    site, name = os.path.split(package)
    for entry in os.listdir(site):
        origin, record = (os.path.join(site, entry, each) for each in ("direct_url.json", "RECORD"))
        if os.path.isfile(origin) and os.path.isfile(record):
            with open(origin, "rb") as url, open(record, "rb") as files:
                if b'"file:' in url.read() and any(line.startswith(os.fsencode(name + "/")) for line in files):
                    return True
    return False


class Redirect:
    """Asks the other finders, among them those of editable installs, and moves what they found."""

    def __init__(self, original: str, copy: str, packages: list[str]) -> None:
        self.original = os.path.realpath(original)
        self.copy = os.path.realpath(copy)
        self.packages = packages
        self.library = os.path.dirname(os.path.realpath(os.__file__))
        self.real_folders: dict[str, str] = {}
        # Whether this Python, left alone, would find the user's tree.
        self.is_needed = False

    def moved(self, real: str) -> str | None:
        is_foreign = is_installed(real[len(self.original) :]) or within(self.library, real) or within(self.copy, real)
        return self.copy + real[len(self.original) :] if within(self.original, real) and not is_foreign else None

    def moved_folder(self, folder: str) -> str:
        """A folder that was not copied stays. Any link in it is followed when a module is found there."""
        moved = self.moved(os.path.realpath(folder)) if os.path.isabs(folder) else None
        if not moved or not os.path.exists(moved):
            return folder
        self.is_needed = True
        return moved

    def own_package(self, name: str, real: str) -> str | None:
        """The project's package, where it was installed whole or from another checkout."""
        folder, file = os.path.split(real)
        for package in self.packages:
            if os.path.basename(package) != name or within(self.copy, real):
                continue
            if is_installed(folder):
                is_own = came_from_a_folder(folder)
            else:
                is_own = folder.endswith(os.sep + package) and not within(self.library, folder)
            if is_own and os.path.isfile(os.path.join(self.copy, package, file)):
                return os.path.join(self.copy, package, file)
        return None

    def real_path(self, path: str) -> str:
        folder, name = os.path.split(path)
        if os.path.islink(path):
            return os.path.realpath(path)
        if folder not in self.real_folders:
            self.real_folders[folder] = os.path.realpath(folder)
        return os.path.join(self.real_folders[folder], name)

    def find_spec(self, name: str, path: list[str] | None = None, target: None = None) -> ModuleSpec | None:
        finders: list[object] = list(sys.meta_path)
        for finder in finders[finders.index(self) + 1 :] if self in finders else []:
            find = getattr(finder, "find_spec", None)
            spec: ModuleSpec | None = find and find(name, path, target)
            if spec:
                return self.redirected(spec)
        return None

    def redirected(self, spec: ModuleSpec) -> ModuleSpec:
        if not spec.has_location or not spec.origin or not spec.origin.endswith(".py"):
            return spec
        real = self.real_path(spec.origin)
        moved = self.moved(real) or self.own_package(spec.name, real)
        if not moved:
            return spec
        if not os.path.exists(moved):
            raise ModuleNotFoundError(f"No module named {spec.name!r}", name=spec.name)
        self.is_needed = True
        redirected = ModuleSpec(spec.name, SourceFileLoader(spec.name, moved), origin=moved)
        redirected.has_location = True
        if spec.submodule_search_locations is not None:
            redirected.submodule_search_locations = [os.path.dirname(moved)]
        return redirected


def install() -> None:
    with open(os.path.join(HERE, "places"), "rb") as places:
        original, copy, *packages = os.fsdecode(places.read()).split("\0")
    redirect = Redirect(original, copy, [os.path.normpath(package) for package in packages])
    sys.path[:] = [redirect.moved_folder(folder) for folder in sys.path if os.path.abspath(folder) != HERE]
    sys.meta_path.insert(0, redirect)  # type: ignore[arg-type]
    # The `sitecustomize` that this one stood in front of still runs.
    this = sys.modules.pop(__name__)
    try:
        __import__(__name__)
    except ModuleNotFoundError as error:
        if error.name != __name__:
            raise
    finally:
        sys.modules.setdefault(__name__, this)


install()
