find_package(fmt REQUIRED GLOBAL)
earthrise_layer(core PUBLIC fmt::fmt Threads::Threads)
