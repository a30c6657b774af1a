find_package(pugixml REQUIRED GLOBAL)
earthrise_layer(scene PUBLIC er::command PRIVATE er::geo er::model pugixml::pugixml)
