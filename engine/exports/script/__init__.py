"""A run as a short Python script that needs no Fitscope, made from the source of its solver."""
