include target.mk

hello: hello.c

.PHONY: test
test: hello
	$(RUNNER) ./hello
