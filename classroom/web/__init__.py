"""What all views share: access, look-ups, form fields, middleware, throttles and links."""
