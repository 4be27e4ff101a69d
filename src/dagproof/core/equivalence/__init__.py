"""The graphs that Markov equivalence is argued on: partly directed, or with arrows reversed."""
