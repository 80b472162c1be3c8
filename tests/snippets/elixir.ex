# REMARK: writes small numbers in Roman numerals.
defmodule ZzRoman do
  @zz_symbols [{10, "X"}, {9, "IX"}, {5, "V"}, {4, "IV"}, {1, "I"}]

  def zz_convert(zz_number) do
    zz_build(zz_number, @zz_symbols, "")
  end

  defp zz_build(0, _, zz_done), do: zz_done

  defp zz_build(zz_left, [{zz_value, zz_letters} | zz_rest] = zz_all, zz_done) do
    if zz_left >= zz_value do
      zz_build(zz_left - zz_value, zz_all, zz_done <> zz_letters) # REMARK: it may repeat
    else
      zz_build(zz_left, zz_rest, zz_done)
    end
  end
end

for zz_number <- [4, 14, 29, 38] do
  zz_numeral =
    zz_number
    |> ZzRoman.zz_convert()
    |> String.pad_leading(8)

  IO.puts("#{zz_number} is #{zz_numeral}")
end
