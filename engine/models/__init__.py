"""What is fitted: the rows in use, and a linear model or a typed formula over them."""
