# From the project's folder: conda env create -f environment.yml && conda activate w2v-viz
name: w2v-viz
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.14
  - anywidget
  - ipywidgets
  - matplotlib-base
  - networkx
  - numba
  - pip
  - scipy
  - pip:
      - .  # adds the other libraries that pyproject.toml lists
