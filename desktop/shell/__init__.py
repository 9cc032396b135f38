"""What surrounds the pages: header, banners, status bar, and dropped files."""
