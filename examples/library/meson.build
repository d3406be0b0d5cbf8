project('counter', 'c', 'cpp')

counter = shared_library('counter', 'counter.c', 'step.S', dependencies: dependency('seed'), install: true)
executable('count', 'main.cpp', link_with: counter, install: true)
