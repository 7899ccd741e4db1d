"""What the editor's menus and shortcuts do, with the questions that they ask. Each may raise a UserError."""
