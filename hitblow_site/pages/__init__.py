"""The top layer: what spans the apps."""
