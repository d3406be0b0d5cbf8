project('firmware', 'c')

test('run', executable('firmware', 'main.c', 'cortex-m.c'))
