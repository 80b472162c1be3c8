--[[ REMARK: a calculator for
     reverse Polish notation. ]]
local function zz_apply(zz_operator, zz_left, zz_right)
  if zz_operator == "+" then
    return zz_left + zz_right
  elseif zz_operator == "-" then
    return zz_left - zz_right
  else
    return zz_left * zz_right
  end
end

local function zz_evaluate(zz_text)
  local zz_stack = {}
  for zz_word in string.gmatch(zz_text, "%S+") do
    local zz_value = tonumber(zz_word)
    if zz_value == nil then
      local zz_top = table.remove(zz_stack) -- REMARK: the right operand
      zz_value = zz_apply(zz_word, table.remove(zz_stack), zz_top)
    end
    table.insert(zz_stack, zz_value)
  end
  return zz_stack[1]
end

-- REMARK: one expression is read
print("Result: " .. zz_evaluate(io.read()))
