"""What screens are made of: menus, cards and notices."""
