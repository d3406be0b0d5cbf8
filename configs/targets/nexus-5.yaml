description: Nexus 5 (Snapdragon 800, Krait) under Android 5
triple: armv7a-linux-androideabi21
cpu: krait
thumb: true
