"""Groups the models that differ only in their seed, so that they are compared as one system."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass

from corpusbuild.core.digests import digest
from corpusbuild.evaluation.outputs import Output
from corpusbuild.workspace.manifest import Manifest


@dataclass(frozen=True)
class SeedGroup:
    # The names of its outputs. The system is called by the first.
    runs: list[str]
    # False for a pretrained model as it is, and for a file from elsewhere, whose outputs are taken as they are.
    is_trained: bool = False

    @property
    def name(self) -> str:
        return self.runs[0]

    @property
    def hides_chance(self) -> bool:
        """Say whether another training run might score otherwise, with nothing to tell by how much."""
        return self.is_trained and len(self.runs) == 1


def seed_groups(outputs: Sequence[Output], named: Collection[str] = ()) -> list[SeedGroup]:
    """A group is called by the model that the user has `named`. If several are, its models all stay apart."""
    models = {output.system: output.model for output in outputs if output.model}
    groups = [SeedGroup([output.system]) for output in outputs if not output.model]
    for runs in alike_but_for_seed(models):
        is_trained = models[runs[0]].settings.get("max_steps") != 0
        if sum(run in named for run in runs) > 1:
            groups += [SeedGroup([run], is_trained) for run in runs]
        else:
            groups.append(SeedGroup(sorted(runs, key=lambda run: run not in named), is_trained))
    order = [output.system for output in outputs]
    return sorted(groups, key=lambda group: order.index(group.name))


def alike_but_for_seed(models: Mapping[str, Manifest]) -> Iterable[list[str]]:
    """Return the models' names in groups, each in the order of its seeds. A seed counts once in a group."""
    groups = defaultdict[tuple[str, int], list[str]](list)
    seen: list[tuple[str, int]] = []
    for name, model in sorted(models.items(), key=lambda item: (item[1].settings.get("seed", 0), item[0])):
        options = {option: value for option, value in model.settings.items() if option not in ("name", "seed")}
        files = [model.input_checksums(option) for option in sorted(model.input_files)]
        run = digest(options, model.version, model.resources, model.input_stages, files), model.settings.get("seed", 0)
        groups[run[0], seen.count(run)].append(name)
        seen.append(run)
    return groups.values()
