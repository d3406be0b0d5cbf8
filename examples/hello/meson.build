project('hello', 'c')
test('hello', executable('hello', 'hello.c'))
