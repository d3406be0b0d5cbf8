description: Baikal-T1 (P5600 with MSA)
triple: mipsel-linux-gnu
cpu: p5600
nan: 2008
fp_mode: 64
features: [+msa]
