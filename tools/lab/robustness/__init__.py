"""Long checks with garbage, power cuts, little memory and a clumsy hand."""
