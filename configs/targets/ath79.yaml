description: Qualcomm Atheros AR71xx and AR9xxx routers under OpenWrt (24Kc, no FPU)
triple: mips-openwrt-linux-musl
endian: big
cpu: 24kc
float_abi: soft
