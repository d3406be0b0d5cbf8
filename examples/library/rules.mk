all: count

libcounter.so: counter.c step.S
	$(CC) $(CFLAGS) -fPIC $(SEED_CFLAGS) -c counter.c step.S
	$(CC) $(CFLAGS) $(LDFLAGS) -shared counter.o step.o $(SEED_LIBS) -o $@

count: main.cpp libcounter.so
	$(CXX) $(CXXFLAGS) $(LDFLAGS) main.cpp -L. -lcounter -o $@

install: all
	mkdir -p $(DESTDIR)$(prefix)/bin $(DESTDIR)$(prefix)/lib
	cp libcounter.so $(DESTDIR)$(prefix)/lib
	$(STRIP) count -o $(DESTDIR)$(prefix)/bin/count
