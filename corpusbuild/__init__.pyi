from .alignment.beads import Bead as Bead
from .commands.align import align as align
from .commands.align_text import align_text as align_text
from .commands.clean import clean as clean
from .commands.compare import compare as compare, judge as judge
from .commands.demo import demo as demo
from .commands.discourse import parse_discourse as parse_discourse
from .commands.evaluate import evaluate as evaluate
from .commands.exporting import export as export
from .commands.importing import import_corpus as import_corpus
from .commands.loading import load_corpus as load_corpus
from .commands.run import RunResult as RunResult, run as run
from .commands.status import Status as Status, status as status
from .commands.text import Section as Section, read_wikitext as read_wikitext, split_sentences as split_sentences
from .commands.translate import Model as Model, load_model as load_model, translate as translate
from .core.errors import CorpusbuildError as CorpusbuildError, UsageError as UsageError
from .core.version import __version__ as __version__
from .discourse.formats.files import format_rst as format_rst, read_rst as read_rst
from .discourse.parse import parse_rst as parse_rst
from .discourse.train import train_rst as train_rst
from .discourse.tree import Dependency as Dependency, RstNode as RstNode, RstTree as RstTree
from .downloading.command import Download as Download, download as download
from .evaluation.by_gender import GenderScore as GenderScore
from .evaluation.comparison import ComparedScore as ComparedScore, Comparison as Comparison
from .evaluation.contrastive import ContrastiveResult as ContrastiveResult, contrastive as contrastive
from .evaluation.evaluate import Evaluation as Evaluation
from .evaluation.judging import Judgements as Judgements, JudgementTally as JudgementTally, Question as Question
from .evaluation.scores import LengthScore as LengthScore, Score as Score
from .planning.states import StageStatus as StageStatus
from .reporting.writing import report as report
from .runtime.runner import StageResult as StageResult
from .topics.infer import InferredTopic as InferredTopic, infer_topics as infer_topics
from .topics.train import train_topics as train_topics
from .translation.training.stage import train_mt as train_mt
from .wiki.extract import extract as extract
from .wiki.pair import pair as pair
