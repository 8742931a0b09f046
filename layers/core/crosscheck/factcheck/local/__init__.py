"""The engine that needs no key: small models on ONNX Runtime, and rules."""
