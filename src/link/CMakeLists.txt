pkg_check_modules(pcap REQUIRED IMPORTED_TARGET libpcap)
earthrise_layer(link PUBLIC er::command er::net er::query er::world PRIVATE PkgConfig::pcap earthrise_wire)
