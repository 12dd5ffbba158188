"""What content and journey files may say about journeys."""
