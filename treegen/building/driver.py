"""From a lexicon to the bytes of a tree file."""

from collections.abc import Mapping
from dataclasses import asdict, replace
from typing import TYPE_CHECKING, Any

from treegen.core.credit import DICTIONARIES, joint_credit
from treegen.core.jit import compile_ahead
from treegen.core.lexicon import Lexicon
from treegen.core.progress import Progress, no_progress
from treegen.fallback.scores import Fallback, letter_order
from treegen.fallback.train import train, usual_table
from treegen.format import coder
from treegen.format.container import Contents, pack
from treegen.format.metadata import Record, description, stored_weights
from treegen.measuring.records import tally
from treegen.playing import descent
from treegen.setting.secret_lists import stored_secrets
from treegen.strategies.catalogue import Proof, objective_of
from treegen.strategies.forest import Forest, run_strategy
from treegen.strategies.options import Options, checked
from treegen.weighing import Lists, as_lexicon

if TYPE_CHECKING:
    from treegen.building.budget import Budget


class BuildInterrupted(KeyboardInterrupt):
    """Ctrl-C stopped a search or a fit. `data` is a whole tree file, with the best trees so far."""

    def __init__(self, data: bytes) -> None:
        super().__init__()
        self.data = data


def build(words: Lexicon | Lists, *, progress: Progress | None = None, **options: Any) -> bytes:
    """The tree file for a word list. The options are those of `treegen build`."""
    settings = checked(options)
    return build_with(as_lexicon(words), settings, progress or no_progress)


def build_with(lexicon: Lexicon, options: Options, progress: Progress) -> bytes:
    compile_ahead(coder.example_call(), descent.example_call(), jobs=options.jobs)  # needed last
    origin, budget = lexicon.provenance, None
    if options.mix and options.known is None and origin.built_in and lexicon.language == "en":
        credit = joint_credit([lexicon.credit, DICTIONARIES])  # the floor covers SCOWL's words
        lexicon = replace(lexicon, credit=credit)
    if options.max_bytes is not None:  # each optional stage is imported only if it is asked for
        from treegen.building.budget import Budget

        budget = Budget(lexicon, options, options.max_bytes)

    fallback = Fallback(letter_order(lexicon))
    if options.fallback:
        fallback = train(lexicon, options.fallback, progress, jobs=options.jobs)
    elif options.fallback is None and not budget:
        fallback = usual_table(lexicon, progress, jobs=options.jobs)

    forest = Forest({}, {})
    if options.mix:
        forest = _mixed(lexicon, options, budget, fallback, progress)
    elif not (budget and budget.rules_out_search()):
        forest = run_strategy(lexicon, options, progress)
    contents = _stored(forest, lexicon, fallback, options, progress)
    coded, interrupted = contents.coded(options.jobs), forest.interrupted
    if budget:
        contents, coded, interrupted = budget.fitted(contents, coded, forest, progress)

    progress("replaying", None, "")
    contents = replace(contents, meta=_metadata(contents, lexicon, forest, options))
    data = budget.trimmed(contents, coded) if budget else pack(contents, coded)
    if interrupted:
        raise BuildInterrupted(data)
    return data


def _mixed(
    lexicon: Lexicon,
    options: Options,
    budget: "Budget | None",
    fallback: Fallback,
    progress: Progress,
) -> Forest:
    """The mix, with half as many trees each time that the budget has no room for its floor."""
    from treegen.strategies.mix import solve_mix

    if budget and options.known is None:
        options = replace(options, known=budget.affordable_words())
    forest = solve_mix(lexicon, options, progress)
    while budget and not budget.has_room_for_floor(forest, fallback):
        fewer = max(len(mix.trees) for mix in forest.mixes.values()) // 2
        if fewer < 2 or forest.interrupted:
            return forest._replace(mixes={})
        forest = solve_mix(lexicon, replace(options, mix=fewer), progress)
    return forest


def _stored(
    forest: Forest, lexicon: Lexicon, fallback: Fallback, options: Options, progress: Progress
) -> Contents:
    if forest.mixes:
        from treegen.building.mixes import thinned

        progress("pruning", None, "the less likely trees")
        return thinned(forest.mixes, lexicon, fallback, options)
    if options.unknown_share:
        from treegen.building.pruning import hand_over

        progress("pruning", None, "where the table is the better bet")
        return hand_over(forest.trees, lexicon, fallback, options)
    step = lexicon.provenance.odds_step(is_tight=False)
    trees = {n: tree.nodes(lexicon.by_length[n].letters, step) for n, tree in forest.trees.items()}
    return Contents(lexicon.alphabet, trees, fallback, {})


def _metadata(
    contents: Contents, lexicon: Lexicon, forest: Forest, options: Options
) -> dict[str, Any]:
    records = tally(contents, lexicon, options.jobs)
    meta = description(lexicon, options.strategy, options.lives)
    meta |= stored_secrets(lexicon, options.max_bytes)
    meta["stats"] = _with_proofs(records, forest.lower_bounds, options)
    if forest.mixes:
        from treegen.building.mixes import mix_records

        meta["mix"] = mix_records(forest.mixes, contents, lexicon, options.lives)
    if sum(record["in_tree"] for record in records.values()) == len(lexicon):
        meta |= stored_weights(lexicon, meta.get("mix", {}))
    return meta


def _with_proofs(
    records: Mapping[int, Record], lower_bounds: Mapping[int, int], options: Options
) -> dict[str, Any]:
    """Each length's record, with its value and lower bound where a search found one."""
    found: dict[str, Any] = {str(length): record for length, record in records.items()}
    if objective := objective_of(options.strategy):
        for length, bound in lower_bounds.items():
            proof = Proof(objective.cost(records[length]["misses"][1], options.lives), bound)
            found[str(length)] = records[length] | asdict(proof) | {"proven": proof.proven}
    return found
