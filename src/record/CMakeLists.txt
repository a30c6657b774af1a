find_package(SQLite3 REQUIRED GLOBAL)
find_package(ZLIB REQUIRED GLOBAL)
earthrise_layer(record PUBLIC er::world PRIVATE SQLite::SQLite3 ZLIB::ZLIB)
