"""Makes a public function of one that takes settings, and prepares all that a command runs in."""

import functools
import inspect
from collections.abc import Callable
from contextlib import ExitStack
from typing import ParamSpec, TypeVar, cast

from corpusbuild.core.digests import checksums_kept_in
from corpusbuild.core.display import Listing, Shown
from corpusbuild.core.settings import Settings, WithScheduler
from corpusbuild.runtime.cluster import Cluster, using
from corpusbuild.runtime.hardware import Hardware
from corpusbuild.workspace.locks import finish_interrupted_swaps
from corpusbuild.workspace.migration.upgrade import upgrade_workdir
from corpusbuild.workspace.workdir import Workdir

P = ParamSpec("P")
R = TypeVar("R")
S = TypeVar("S", bound=Settings)


def command(settings: Callable[P, S], only_reads: bool = False) -> Callable[[Callable[[S], R]], Callable[P, R]]:
    """The public function takes the fields of the settings, and checks them before any work."""
    settings_class = cast(type[S], settings)

    def decorate(function: Callable[[S], R]) -> Callable[P, R]:
        returned = inspect.signature(function).return_annotation
        signature = settings_class.signature().replace(return_annotation=returned)

        @functools.wraps(function)
        def call(*args: P.args, **kwargs: P.kwargs) -> R:
            checked = settings_class.validated(signature.bind(*args, **kwargs).arguments)
            with ExitStack() as context:
                # A recipe may name the work directory itself.
                if checked.workdir is not None:
                    open_workdir(context, Workdir(checked.workdir), only_reads)
                if isinstance(checked, WithScheduler) and checked.scheduler:
                    context.enter_context(using(Cluster.at(checked.scheduler)))
                result = Hardware.of(checked).run(functools.partial(function, checked))
            is_listing = isinstance(result, list) and result and isinstance(result[0], Shown)
            return cast(R, Listing(cast(list[Shown], result))) if is_listing else result

        call.__signature__ = signature  # type: ignore[attr-defined]
        call.__annotations__ = {name: spec.annotation for name, spec in signature.parameters.items()}
        call.__annotations__["return"] = returned
        return call

    return decorate


def open_workdir(context: ExitStack, workdir: Workdir, only_reads: bool = False) -> None:
    """Bring the work directory to the present format, and keep its checksums for as long as the context lasts."""
    context.enter_context(checksums_kept_in(workdir / ".checksums.json"))
    upgrade_workdir(workdir)
    if workdir.is_writable and not only_reads:
        finish_interrupted_swaps(workdir)
