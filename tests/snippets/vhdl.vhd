library ieee;
use ieee.std_logic_1164.all;

/* REMARK: a majority vote
   over seven inputs. */
entity zz_voter is
  port (zz_clock  : in  std_logic;
        zz_votes  : in  std_logic_vector(6 downto 0);
        zz_result : out std_logic);
end entity zz_voter;

architecture zz_behaviour of zz_voter is
  -- REMARK: counts the bits that are set
  function zz_ones(zz_bits : std_logic_vector) return natural is
    variable zz_total : natural := 0;
  begin
    for zz_i in zz_bits'range loop
      if zz_bits(zz_i) = '1' then
        zz_total := zz_total + 1;
      end if;
    end loop;
    return zz_total;
  end function;
begin
  process (zz_clock) begin
    if rising_edge(zz_clock) then
      if zz_ones(zz_votes) > 3 then  -- REMARK: more than half
        zz_result <= '1';
      else
        zz_result <= '0';
        report "No majority";
      end if;
    end if;
  end process;
end architecture zz_behaviour;
