"""The figure of a protein. What `show` prints is about one that is named each time."""

from ppidb.features.outputs import Figure, Outputs

OUTPUTS = Outputs(
    figures=[
        Figure("protein", "one with its partners", "run dataset protein top", "choosing:of_protein")
    ]
)
