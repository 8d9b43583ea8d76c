"""Learn, teach and grade classic OpenGL lighting, without a window."""
