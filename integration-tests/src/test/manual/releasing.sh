#^ release/check release/build
#^ release/check tar -xzf
