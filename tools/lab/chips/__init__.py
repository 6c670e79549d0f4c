"""The emulated chips, models of the parts on their pins, and what is measured on them."""
