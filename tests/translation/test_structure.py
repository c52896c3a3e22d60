from itertools import pairwise

import numpy as np
import pytest
import torch
import transformers as tf
from hypothesis import given, strategies as st

from corpusbuild.discourse.formats.bracketed import from_bracketed
from corpusbuild.discourse.prose import Prose
from corpusbuild.discourse.tree import RstNode, joined, units_from
from corpusbuild.neural.network import Network
from corpusbuild.translation import families
from corpusbuild.translation.data.segments import Segment
from corpusbuild.translation.decoding.search import beam_search
from corpusbuild.translation.systems.structure.blocks import joining_layers, tree_heights
from corpusbuild.translation.systems.structure.graph import paths
from corpusbuild.translation.systems.structure.offsets import by_prefixes, tokens_before
from corpusbuild.workspace.direction import Direction
from tests.discourse.trees import trees
from tests.translation.families import FAMILIES, attached, m2m100, marian, mbart, mbart50, t5

TREE = from_bracketed(
    "[ [ [ [ violon opéra ] nucleus span [ sonate ] satellite causal ] nucleus span [ piano air ] satellite context ] "
    "nucleus joint [ [ soldat ] nucleus joint [ canon siège ] nucleus joint ] nucleus joint ] nucleus span"
)
SOURCE = Prose(TREE.text, (0, TREE.text.index("piano")), TREE.root)
SHORT = Prose("air piano", (0,), joined(units_from("air piano", [4])))


def network_of(family, folder, layers=4):
    tf.set_seed(0)
    tokenizer, config = family(folder)
    setattr(config, "num_layers" if family is t5 else "encoder_layers", layers)
    model = tf.AutoModelForSeq2SeqLM.from_config(config).eval()
    return Network(
        model, tokenizer, families.FAMILIES[config.model_type].conventions(tokenizer, Direction("fr", "en"), "")
    )


def blocks(joins, layer):
    return np.cumsum(np.asarray(joins) > layer)


def shown(system, layer):
    source, _, extras = system.example(Segment(SOURCE, 0))
    tokens = system.network.tokenizer.convert_ids_to_tokens(source)
    return " ".join(
        "| " * bool(join > layer) + token.lstrip("▁") for join, token in zip(extras["joins"], tokens, strict=True)
    )


def height(node):
    return max((height(child) + 1 for child in node.children), default=0)


def highest_nodes(node, limit):
    """The paper's node set, by its definition."""
    return [node] if height(node) <= limit else [own for child in node.children for own in highest_nodes(child, limit)]


@given(trees(), st.integers(2, 12))
def test_each_layers_blocks_are_the_papers_and_nest_in_the_next(tree, layers):
    starts, heights, top = [unit.start for unit in tree.root.units()], tree_heights(tree.root), height(tree.root)
    joins = joining_layers([heights.get(start, 0) for start in starts], top, layers, layers)
    for layer in range(layers):
        nodes = highest_nodes(tree.root, top * layer // (layers - 1))
        assert blocks(joins, layer).tolist() == [number for number, own in enumerate(nodes) for _ in own.units()]
    for lower, upper in pairwise(blocks(joins, layer) for layer in range(layers)):
        assert len(set(zip(lower, upper, strict=True))) == len(set(lower))
    assert not blocks(joins, layers - 1).any()


def test_fewer_levels_are_repeated_over_the_layers():
    assert joining_layers(range(6), 5, 12, 6).tolist() == [0, 2, 4, 6, 8, 10]
    assert joining_layers(range(3), 2, 12, 3).tolist() == [0, 4, 8]
    assert joining_layers(range(3), 2, 1, 3).tolist() == [0, 0, 0]


@pytest.mark.parametrize(
    ("family", "before", "after"),
    [
        (t5, "translate French to English: ", ""),
        (marian, ">>eng<< ", ""),
        (mbart, "", " fr_XX"),
        (mbart50, "fr_XX ", ""),
        (m2m100, "__fr__ ", ""),
    ],
)
def test_prefixes_and_topics_join_the_first_unit_and_end_marks_the_last(tmp_path, family, before, after):
    network = network_of(family, tmp_path)
    network.add_tokens(["<topic0>"])
    system = attached(network, "rst-att")
    system.topic_marks = ["<topic0>"]
    assert [shown(system, layer) for layer in range(4)] == [
        f"{before}<topic0> {middle} </s>{after}"
        for middle in (
            "violon opéra | sonate | piano air | soldat | canon siège",
            "violon opéra sonate | piano air | soldat canon siège",
            "violon opéra sonate piano air | soldat canon siège",
            "violon opéra sonate piano air soldat canon siège",
        )
    ]


@pytest.mark.parametrize(
    ("granularity", "layer", "expected"),
    [
        ("three-levels", 1, "violon opéra | sonate | piano air | soldat | canon siège"),
        ("three-levels", 2, "violon opéra sonate | piano air soldat canon siège"),
        ("equal-division", 0, "violon opéra | sonate piano | air soldat | canon siège"),
        ("equal-division", 3, "violon opéra sonate piano | air soldat canon siège"),
    ],
)
def test_the_ablations_blocks(tmp_path, granularity, layer, expected):
    network = network_of(mbart, tmp_path, layers=6)
    assert shown(attached(network, "rst-att", granularity=granularity), layer) == f"{expected} </s> fr_XX"


@pytest.mark.parametrize("family", FAMILIES)
def test_a_token_that_straddles_two_units_goes_with_the_first(tmp_path, family):
    tokenizer = network_of(family, tmp_path).tokenizer
    first, *others = tokens_before(tokenizer, "air piano air", [0, 4, 6, 10, 13])
    assert [count - first for count in others] == [1, 2, 2, 3]
    assert by_prefixes(tokenizer, "air piano air", [0, 4, 6, 10, 13]) == [first, *others]


@pytest.mark.parametrize("family", FAMILIES)
@pytest.mark.parametrize("sees_frame", [True, False])
def test_no_token_sees_beyond_its_block_and_the_frame(tmp_path, family, sees_frame):
    network = network_of(family, tmp_path)
    system, seen = attached(network, "rst-att"), []
    system.card.blocks_see_frame = sees_frame
    for layer in system.seq2seq.encoder.layers:
        layer.register_forward_hook(lambda _, args, out: seen.append((args[0], out[0])))
    batch = [system.example(Segment(source)) for source in (SOURCE, SHORT)]
    system.seq2seq.encode(system.seq2seq.batch_of(batch))
    assert len(seen) == 4
    for number, (before, after) in enumerate(seen):
        direction = torch.randn(after.shape[2])
        for row, example in enumerate(batch):
            own = blocks(example.extras["joins"], number)
            tokens = network.tokenizer.convert_ids_to_tokens(example.source)
            frame = np.array([sees_frame and token.lstrip("▁") not in TREE.text.split() for token in tokens])
            for token, block in enumerate(own):
                (gradient,) = torch.autograd.grad(after[row, token] @ direction, before, retain_graph=True)
                wanted = np.flatnonzero((own == block) | frame)
                assert gradient[row].abs().sum(1).nonzero()[:, 0].tolist() == wanted.tolist()


@pytest.mark.parametrize("family", FAMILIES)
def test_a_tree_of_one_unit_is_the_plain_encoder_with_the_same_weights(tmp_path, family):
    network, source = network_of(family, tmp_path), Prose(TREE.text, (0,), RstNode(0, len(TREE.text)))
    plain, names = (
        network.model.get_encoder()(torch.tensor(network.encode_sources([source.text])))[0],
        list(network.model.state_dict()),
    )
    system = attached(network, "rst-att")
    whole, divided = (
        system.seq2seq.encode(system.seq2seq.batch_of([system.example(Segment(prose))])) for prose in (source, SOURCE)
    )
    torch.testing.assert_close(whole, plain)
    assert not torch.allclose(divided, plain)
    assert list(network.model.state_dict()) == names


def test_a_path_goes_up_to_the_shared_head_and_down():
    found = paths([1, 1, 1, 2], [5, 6, 7, 8])
    assert (found[0, 3], found[3, 1], found[2, 2]) == ([(True, 5), (False, 7), (False, 8)], [(True, 8), (True, 7)], [])


@pytest.mark.parametrize("family", FAMILIES)
def test_the_graph_starts_as_rst_att_reads_labels_and_ignores_its_batch(tmp_path, family):
    network = network_of(family, tmp_path)
    masked, system = attached(network, "rst-att").seq2seq, attached(network, "rst-graph", ["causal", "joint", "root"])
    (target,), graph = network.encode_targets(["tune march"]), system.seq2seq
    batch = [system.example(Segment(source), (), target) for source in (SOURCE, SHORT)]
    torch.testing.assert_close(graph.token_losses(batch), masked.token_losses(batch))
    for weight in (graph.heads.graph_head.output.weight, graph.heads.graph_head.step.weight):
        torch.nn.init.normal_(weight)
    torch.testing.assert_close(
        graph.token_losses(batch), torch.cat([graph.token_losses([example]) for example in batch]), atol=1e-4, rtol=0
    )
    relabelled = batch[0]._replace(extras=batch[0].extras | {"relations": [0] * 5})
    assert not torch.allclose(graph.token_losses([relabelled]), graph.token_losses(batch[:1]))
    forced = network.opening[1:]
    for example, best in zip(batch, beam_search(network, graph, batch, [5, 5], 3), strict=True):
        losses = graph.token_losses([example._replace(target=forced + best.tokens)])[len(forced) :]
        assert -losses.sum().item() == pytest.approx(best.log_probability, abs=1e-3)
