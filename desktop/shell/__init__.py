"""What surrounds the pages: header, menus, banners, status bar, and dropped files."""
