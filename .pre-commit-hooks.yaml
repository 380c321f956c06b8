- id: walkbake
  name: walkbake
  description: Fail a commit that breaks a 2D game's levels
  entry: tools/hooks/check.sh
  language: script
  # A tileset, a template, an image or a deleted map can seal a door as well as an edited map can.
  always_run: true
  pass_filenames: false
