#pragma once

#include <string_view>

namespace earthrise::script {

/// Runs before any script, and is given a function that raises an error once the time is up. Lua counts no
/// instructions within a finaliser, within the handler of an error that the count raised, or in a function of
/// its C library. So those that could run for ever there are taken away, or bounded.
inline constexpr std::string_view walls = R"lua(
local check_time = ...
local error, pcall, rawget, rawlen, select, tonumber, tostring, type = error, pcall, rawget, rawlen, select, tonumber, tostring, type
local create, resume, max = coroutine.create, coroutine.resume, math.max
local find, gsub, match, sub = string.find, string.gsub, string.match, string.sub
local load_any, set_metatable = load, setmetatable
local metatables = setmetatable({}, {__mode = "k"})
dofile, loadfile, string.dump, coroutine.close = nil
math.randomseed(0)

function load(text, name, _, ...) return load_any(text, name, "t", ...) end
function setmetatable(it, meta)
  if type(meta) == "table" and rawget(meta, "__gc") ~= nil then error("a script can have no __gc", 2) end
  metatables[set_metatable(it, meta)] = meta
  return it
end
local function handled(handler, is_done, ...)
  if is_done then return true, ... end
  return false, select(2, pcall(handler, ...))
end
function xpcall(work, handler, ...) return handled(handler, pcall(work, ...)) end
local function passed_on(is_done, ...)
  if is_done then return ... end
  error(..., 0)
end
function coroutine.wrap(work)
  local thread = create(work)
  return function(...) return passed_on(resume(thread, ...)) end
end

local function bound(library, name, steps_of)
  local plain = library[name]
  library[name] = function(...)
    local steps = steps_of(...)
    if steps > 1e8 then error(name .. " could take too long here. Give it less", 2) end
    if steps > 1e4 then check_time() end
    return plain(...)
  end
end
local function span(from, to) return 10.0 * (tonumber(to) or 0) - 10.0 * (tonumber(from) or 1) end
local function length_of(list)
  if type(list) ~= "table" then return 0 end
  if rawget(metatables[list] or {}, "__len") ~= nil then error("the table library takes no list with a __len", 4) end
  return rawlen(list)
end
bound(string, "rep", function(_, count) return tonumber(count) or 0 end)
bound(table, "move", function(_, from, to) return span(from, to) end)
bound(table, "concat", function(list, _, from, to) return span(from, to or length_of(list)) end)
bound(table, "sort", function(list) return 50.0 * length_of(list) end)
bound(table, "insert", function(list, ...) return length_of(list) * (select("#", ...) > 1 and 1 or 0) end)
bound(table, "remove", function(list, place) return length_of(list) * (place and 1 or 0) end)

-- Each has a pattern that matches it at one place, and perhaps a quantifier. Absent if it refers to a capture.
local function items_of(pattern)
  local items, at = {}, find(pattern, "^%^") and 2 or 1
  while at <= #pattern do
    local item = match(pattern, "^%%b..", at)
    if not item then
      local first = select(2, find(pattern, "^%%f%[%^?", at)) or select(2, find(pattern, "^%[%^?", at))
      local last = first and first + 1 or at
      while last <= #pattern do
        last = last + (sub(pattern, last, last) == "%" and 2 or 1)
        if not first or sub(pattern, last, last) == "]" then break end
      end
      item = sub(pattern, at, first and last or last - 1)
    end
    at = at + #item
    if find(item, "^%%%d") then return nil end
    if item ~= "(" and item ~= ")" then
      local times = not find(item, "^%%[bf]") and match(pattern, "^[*+?-]", at)
      local is_mark = find(item, "^[$*+?^-]$") and not (item == "$" and at > #pattern)
      items[#items + 1] = {(is_mark and "^%" or "^") .. item, times}
      at = at + (times and 1 or 0)
    end
  end
  return items
end

-- Where a match of the nth and later items ends, after as many steps as the library would take. These ones are counted.
local function rehearse(text, items, n, at)
  if not items[n] then return at end
  local one, times = items[n][1], items[n][2]
  if times == "-" then
    while true do
      local past = rehearse(text, items, n + 1, at)
      if past or not find(text, one, at) then return past end
      at = at + 1
    end
  end
  local last = select(2, find(text, one .. (times or ""), at))
  if not last then
    if sub(one, 1, 3) == "^%b" then check_time() end
    return nil
  end
  for from = last + 1, times and (times == "+" and at + 1 or at) or last + 1, -1 do
    local past = rehearse(text, items, n + 1, from)
    if past then return past end
  end
end

for name, is_repeated in pairs{find = false, match = false, gmatch = true, gsub = true} do
  bound(string, name, function(text, pattern, first, is_plain)
    text, pattern = tostring(text), tostring(pattern)
    local steps = (#text + 1.0) * max(#pattern / 8, 1)
    if name == "find" and is_plain then return steps end
    local worst = steps * (#text + 2.0) ^ select(2, gsub(pattern, "[*+?b-]", ""))
    local items = worst > 1e7 and items_of(name == "gmatch" and gsub(pattern, "^%^", "%%^") or pattern)
    if not items then return worst end
    local at = name ~= "gsub" and tonumber(first) or 1
    at = max(at < 0 and #text + 1 + at or at, 1)
    while at <= #text + 1 do
      local past = rehearse(text, items, 1, at)
      if (past and not is_repeated) or (name ~= "gmatch" and find(pattern, "^%^")) then break end
      at = max(past or 0, at + 1)
    end
    return steps
  end)
end
)lua";

}  // namespace earthrise::script
