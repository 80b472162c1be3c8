! REMARK: integrates a curve by the trapezium rule.
program zz_trapezium
  implicit none
  integer :: zz_strips, zz_i
  real :: zz_width, zz_area

  read (*, *) zz_strips
  if (zz_strips < 1) then
    print *, 'At least one strip is needed'
  else
    zz_width = 2.0 / zz_strips
    zz_area = (zz_curve(0.0) + zz_curve(2.0)) / 2.0  ! REMARK: the ends count half
    do zz_i = 1, zz_strips - 1
      zz_area = zz_area + zz_curve(zz_i * zz_width)
    end do
    print *, 'Area: ', zz_area * zz_width
  end if

contains

  real function zz_curve(zz_x)
    real, intent(in) :: zz_x
    zz_curve = exp(-zz_x**2)
  end function zz_curve

end program zz_trapezium
