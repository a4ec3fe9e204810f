"""Linear algebra, changes of units and tolerances that the other solvers share."""

from linsep.solvers.numerics.gram import cholesky, cholesky_root, column_norms, weighted_gram
from linsep.solvers.numerics.line_search import backtrack
from linsep.solvers.numerics.qr import column_relations, graded_qr, row_space, weighted_triangle
from linsep.solvers.numerics.row_loss import ALL, RowLoss
from linsep.solvers.numerics.row_order import dictionary_order
from linsep.solvers.numerics.row_span import RowSpan, score_forms
from linsep.solvers.numerics.scaling import Scaling, find_center
from linsep.solvers.numerics.signed_rows import SignedRows, worst_and_random
from linsep.solvers.numerics.tolerance import (
    ROUNDING,
    TIE,
    TIE_GAP,
    TIE_ULPS,
    TOLERANCE,
    beyond_rounding,
    certified_gap,
    margin_tolerance,
)
