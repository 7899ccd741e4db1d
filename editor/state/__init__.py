"""What is chosen, said and asked, as plain data. Actions change it, and panels show it."""
