"""Running a training kernel, and finding the line of a designer's that made it fail."""

from collections.abc import Callable
from typing import Any

import numpy as np

from simkit.compiler.codegen import Function
from simkit.compiler.error_messages import explain_compile_error
from simkit.compiler.kernel_cache import compile_kernel
from simkit.compiler.primitives.guards import cards_of_the_game
from simkit.contract.rulebook import Rulebook
from simkit.contract.views import Records
from simkit.engine.results import JOB
from simkit.engine.watchdog import await_outcome, run_kernel, run_uncompiled, start_kernel
from simkit.errors import RuleError
from simkit.failing_lines import describe_failure

Call = tuple[Records, tuple[Any, ...]]  # a job, and the kernel's other arguments


class TrainingKernel:
    """A rule whose first argument is a job. It works from `job.done` up to `job.count`."""

    def __init__(self, book: Rulebook, rule: Function, examples: tuple[Any, ...]) -> None:
        self._book, self._rule = book, rule
        try:
            with cards_of_the_game(book.room_for_kinds):
                self._kernel = compile_kernel(rule, (new_job(0, 0), *examples))
        except Exception as error:  # numba lets errors of many types through
            raise explain_compile_error(book.title, list(book.rule_functions().values()), error) from error

    def run(self, job: Records, arguments: tuple[Any, ...]) -> None:
        run_kernel(self._kernel, (job, *arguments), job)

    def run_or_explain(self, calls: list[Call], rewind: Callable[[int], None]) -> None:
        """Side by side. After a fault, `rewind` undoes the failing piece, to be repeated uncompiled."""
        try:
            outcomes = [start_kernel(self._kernel, (job, *arguments)) for job, arguments in calls]
            for outcome, (job, arguments) in zip(outcomes, calls, strict=True):
                try:
                    await_outcome(outcome, job)
                except Exception as error:
                    rewind(piece := int(job["done"][0]))
                    raise self._explained(error, piece, arguments) from None
        finally:
            for job, _ in calls:
                job["stop"] = True

    def _explained(self, error: Exception, piece: int, arguments: tuple[Any, ...]) -> RuleError:
        cause = f"{type(error).__name__}: {error} (only when compiled)"
        try:
            with cards_of_the_game(self._book.room_for_kinds):
                run_uncompiled(lambda: self._rule(new_job(piece, piece + 1), *arguments))
        except Exception as found:
            cause = describe_failure(found)
        where = "in a game that `learned` played or imagined while it was training"
        return RuleError(f"{self._book.title} failed {where}.\n{cause}", multiline=True)


def new_job(first: int, stop: int) -> Records:
    job = np.zeros(1, JOB)
    job["done"], job["count"] = first, stop
    return job
