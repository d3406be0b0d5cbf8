description: MediaTek MT7621 routers under OpenWrt (1004Kc, no FPU)
triple: mipsel-openwrt-linux-musl
cpu: 1004kc
float_abi: soft
